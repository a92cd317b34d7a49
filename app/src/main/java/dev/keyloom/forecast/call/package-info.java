/** The units that one call of a pattern takes, by the engine's own cost rules. */
@NullMarked
package dev.keyloom.forecast.call;

import org.jspecify.annotations.NullMarked;
