/** Capacity units: the service's rules as pure functions of sizes, and the bill for one request. */
@NullMarked
package dev.keyloom.store.dynamo.cost;

import org.jspecify.annotations.NullMarked;
