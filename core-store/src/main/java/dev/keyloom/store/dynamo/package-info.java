/** DynamoDB's operations on the storage layer. {@link dev.keyloom.store.dynamo.Dynamo} is the way in. */
@NullMarked
package dev.keyloom.store.dynamo;

import org.jspecify.annotations.NullMarked;
