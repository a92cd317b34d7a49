/** The service's JSON operations: each reads its request, checks it in the service's order, calls the engine and writes the reply. */
@NullMarked
package dev.keyloom.store.dynamo.api;

import org.jspecify.annotations.NullMarked;
