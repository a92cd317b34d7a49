/** The model as one immutable value, and edits as functions from model to model. */
@NullMarked
package dev.keyloom.model;

import org.jspecify.annotations.NullMarked;
