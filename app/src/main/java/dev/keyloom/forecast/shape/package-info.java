/** What the declared counts, sizes and skew say about items and keys. */
@NullMarked
package dev.keyloom.forecast.shape;

import org.jspecify.annotations.NullMarked;
