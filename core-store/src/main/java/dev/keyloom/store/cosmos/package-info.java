/** An embedded Azure Cosmos DB for NoSQL. */
@NullMarked
package dev.keyloom.store.cosmos;

import org.jspecify.annotations.NullMarked;
