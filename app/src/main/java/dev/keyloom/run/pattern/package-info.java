/** Patterns compiled against the keys, and run on a copy of the sample. */
@NullMarked
package dev.keyloom.run.pattern;

import org.jspecify.annotations.NullMarked;
