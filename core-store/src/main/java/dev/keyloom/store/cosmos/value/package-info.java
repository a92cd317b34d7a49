/** JSON values as Cosmos DB has them: binary64 numbers, and undefined beside null. */
@NullMarked
package dev.keyloom.store.cosmos.value;

import org.jspecify.annotations.NullMarked;
