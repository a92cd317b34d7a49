/** The command line. It loads no JavaFX, and holds no rules of its own. */
@NullMarked
package dev.keyloom.cli;

import org.jspecify.annotations.NullMarked;
