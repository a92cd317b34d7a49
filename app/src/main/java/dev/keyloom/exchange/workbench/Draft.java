package dev.keyloom.exchange.workbench;

import dev.keyloom.model.file.JsonAt;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import org.jspecify.annotations.Nullable;

/** An item on its way in: still open to repairs, and knowing its place in the file. */
final class Draft {
    private final JsonAt source;
    private Item item;

    Draft(JsonAt source, Item item) {
        this.source = source;
        this.item = item;
    }

    Item item() {
        return item;
    }

    String place() {
        return source.path();
    }

    void set(String attribute, @Nullable Value value) {
        item = value == null ? item.without(attribute) : item.with(attribute, value);
    }
}
