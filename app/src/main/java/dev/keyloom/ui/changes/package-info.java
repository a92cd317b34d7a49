/** The Changes view: the change feed with its handlers, and the steps that reshape a design. */
@NullMarked
package dev.keyloom.ui.changes;

import org.jspecify.annotations.NullMarked;
