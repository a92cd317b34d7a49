/** A request as it is typed into a form, field by field, and its way to an operation. */
@NullMarked
package dev.keyloom.run.form;

import org.jspecify.annotations.NullMarked;
