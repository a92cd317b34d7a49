/** Refusals. */
@NullMarked
package dev.keyloom.store.cosmos.error;

import org.jspecify.annotations.NullMarked;
