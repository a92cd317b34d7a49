/** The controls and small builders that every view shares. They know nothing of any one view. */
@NullMarked
package dev.keyloom.ui.kit;

import org.jspecify.annotations.NullMarked;
