package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.value.Item;

/** GetItem, or one key of a batch or transaction. */
public record Get(String table, Item key, Projection projection, boolean consistent) {
    public Get(String table, Item key) {
        this(table, key, Projection.ALL, false);
    }
}
