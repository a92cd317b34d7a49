/** Table definitions, the rules that they set for items, and how both map onto the storage layer. */
@NullMarked
package dev.keyloom.store.dynamo.table;

import org.jspecify.annotations.NullMarked;
