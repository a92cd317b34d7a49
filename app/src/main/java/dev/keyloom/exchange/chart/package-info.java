/** The entity chart and the access-pattern table as text: Markdown, CSV, and rows from a spreadsheet. */
@NullMarked
package dev.keyloom.exchange.chart;

import org.jspecify.annotations.NullMarked;
