/** Items as a spreadsheet copies and pastes them. */
@NullMarked
package dev.keyloom.exchange.sheet;

import org.jspecify.annotations.NullMarked;
