package dev.keyloom.store.dynamo.differential;

import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table as a list of maps. Every question is answered by filtering and sorting all of it. */
final class NaiveTable {
    private final TableSchema schema;
    private final List<Map<String, Value>> items = new ArrayList<>();

    NaiveTable(TableSchema schema) {
        this.schema = schema;
    }

    Optional<Map<String, Value>> find(Map<String, Value> key) {
        return items.stream()
                .filter(item -> item.entrySet().containsAll(key.entrySet()))
                .findAny();
    }

    /** Puts an item in the place of a key, or with null leaves the place empty. */
    void replace(Map<String, Value> key, Map<String, Value> item) {
        find(key).ifPresent(items::remove);
        if (item != null) {
            items.add(item);
        }
    }

    /** What an index holds, or with null the table, in key order. */
    List<Map<String, Value>> entries(String index) {
        List<String> keyNames = schema.keyOf(index).names();
        Comparator<Map<String, Value>> order = (_, _) -> 0;
        for (String name : keyNames) {
            order = order.thenComparing(item -> item.get(name), AwkwardValues::compare);
        }
        return items.stream()
                .filter(item -> item.keySet().containsAll(keyNames))
                .sorted(order)
                .map(item -> index == null ? item : projected(item, schema.index(index)))
                .toList();
    }

    static List<Value> valuesOf(Map<String, Value> entry, List<KeyAttribute> attributes) {
        return attributes.stream().map(attribute -> entry.get(attribute.name())).toList();
    }

    static long sizeOf(List<Map<String, Value>> entries) {
        return entries.stream()
                .flatMap(entry -> entry.entrySet().stream())
                .mapToLong(attribute -> (long) attribute.getKey().length() + AwkwardValues.sizeOf(attribute.getValue()))
                .sum();
    }

    private Map<String, Value> projected(Map<String, Value> item, IndexSchema index) {
        var entry = new HashMap<>(item);
        entry.keySet()
                .removeIf(name -> !index.projection().all()
                        && !index.projection().named().contains(name)
                        && !index.key().names().contains(name)
                        && !schema.key().names().contains(name));
        return entry;
    }
}
