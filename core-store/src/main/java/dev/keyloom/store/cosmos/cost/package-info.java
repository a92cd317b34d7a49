/** Estimates of request charges, as pure functions of sizes. */
@NullMarked
package dev.keyloom.store.cosmos.cost;

import org.jspecify.annotations.NullMarked;
