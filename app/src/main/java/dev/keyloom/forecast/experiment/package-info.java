/** Load experiments, and the advice that rests on them. */
@NullMarked
package dev.keyloom.forecast.experiment;

import org.jspecify.annotations.NullMarked;
