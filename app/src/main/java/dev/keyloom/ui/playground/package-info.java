/** The Playground: a statement or a form, its live result, and what it cost. */
@NullMarked
package dev.keyloom.ui.playground;

import org.jspecify.annotations.NullMarked;
