/** Edits of entities and patterns, as functions from model to model. A rename follows through all that names it. */
@NullMarked
package dev.keyloom.model.edit;

import org.jspecify.annotations.NullMarked;
