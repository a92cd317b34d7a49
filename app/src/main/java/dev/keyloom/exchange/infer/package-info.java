/** Draws entities from items that have none: sorts them into kinds, finds each kind's templates, and names it all. */
@NullMarked
package dev.keyloom.exchange.infer;

import org.jspecify.annotations.NullMarked;
