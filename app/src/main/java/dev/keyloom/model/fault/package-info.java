/** The one exception by which any part of a design says that it cannot be used. */
@NullMarked
package dev.keyloom.model.fault;

import org.jspecify.annotations.NullMarked;
