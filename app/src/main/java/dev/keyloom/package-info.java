/** Keyloom's entry point. */
@NullMarked
package dev.keyloom;

import org.jspecify.annotations.NullMarked;
