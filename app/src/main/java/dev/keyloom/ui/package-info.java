/** The window. Only this package and those beneath it know JavaFX. */
@NullMarked
package dev.keyloom.ui;

import org.jspecify.annotations.NullMarked;
