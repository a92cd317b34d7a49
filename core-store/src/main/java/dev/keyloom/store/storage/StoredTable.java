package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** A table as one snapshot sees it: layout, items, indexes and log all belong to the same moment. */
public record StoredTable<L extends Layout>(L layout, Keyspace items, Map<String, Keyspace> indexes, ChangeLog log) {
    public Keyspace index(String name) {
        return requireNonNull(indexes.get(name), name);
    }
}
