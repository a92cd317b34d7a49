/** The spreadsheet that the entity chart and the access-pattern table are both edited in. */
@NullMarked
package dev.keyloom.ui.chart;

import org.jspecify.annotations.NullMarked;
