/** An open model: undo, saving, recovery, and the sample derived from it. Nothing here knows JavaFX. */
@NullMarked
package dev.keyloom.workspace;

import org.jspecify.annotations.NullMarked;
