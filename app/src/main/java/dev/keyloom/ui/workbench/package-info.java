/** The layout around the views of one open model: outline, tabs, findings and status bar. */
@NullMarked
package dev.keyloom.ui.workbench;

import org.jspecify.annotations.NullMarked;
