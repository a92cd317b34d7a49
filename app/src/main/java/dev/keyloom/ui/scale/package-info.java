/** The Scale view: the forecast, its inputs, load experiments, and two designs side by side. */
@NullMarked
package dev.keyloom.ui.scale;

import org.jspecify.annotations.NullMarked;
