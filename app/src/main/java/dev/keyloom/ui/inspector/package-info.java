/** The inspector: one pane for each kind of thing that can be selected, edited in place. */
@NullMarked
package dev.keyloom.ui.inspector;

import org.jspecify.annotations.NullMarked;
