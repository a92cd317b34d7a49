package dev.keyloom.run.pattern;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * An item that a step read or wrote.
 *
 * @param item as the database gave it
 * @param entity its entity's name, or empty if it has none or that cannot be told
 * @param values its attributes, with those that live only in keys
 */
public record Hit(String table, Item item, String entity, Item values) {
    /** An attribute or a key. */
    public @Nullable Value get(String name) {
        return values.get(name) instanceof Value value ? value : item.get(name);
    }
}
