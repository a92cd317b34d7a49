/** DynamoDB's ten attribute types, items, their exact sizes, and their JSON. Everything here is immutable. */
@NullMarked
package dev.keyloom.store.dynamo.value;

import org.jspecify.annotations.NullMarked;
