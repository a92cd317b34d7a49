package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.TextTable.bytes;
import static dev.keyloom.store.storage.TextTable.text;

import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Opens, writes and reads stores of {@link TextTable#NOTES} in strings. */
final class Stores {
    static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

    /** Where a test's store lives. */
    enum Medium {
        MEMORY,
        FILE;

        Store<TextTable> open(Path folder) {
            return this == FILE ? onFile(folder.resolve("test.store")) : inMemory();
        }
    }

    private Stores() {}

    static Store<TextTable> inMemory() {
        return withNotes(Store.inMemory(InstantSource.fixed(NOW)));
    }

    static Store<TextTable> onFile(Path file) {
        return withNotes(Store.open(file, TextTable::fromDefinition, InstantSource.fixed(NOW)));
    }

    static void set(Store<TextTable> store, String key, String value) {
        store.write(transaction -> set(transaction, key, value));
    }

    static Change set(Transaction<TextTable> transaction, String key, String value) {
        return transaction.set(TextTable.NAME, bytes(key), bytes(value));
    }

    /** Gives each of a number of keys the same value, in one step. */
    static void fill(Store<TextTable> store, int count, String value) {
        store.write(transaction -> IntStream.range(0, count)
                .mapToObj(i -> set(transaction, "k" + i % 10 + "/" + i, value))
                .toList());
    }

    static <T> T read(Store<TextTable> store, Function<StoredTable<TextTable>, T> reader) {
        try (Snapshot<TextTable> snapshot = store.snapshot()) {
            return reader.apply(snapshot.table(TextTable.NAME));
        }
    }

    static Map<String, String> items(Store<TextTable> store) {
        return read(store, table -> contents(table.items()));
    }

    static Set<String> indexKeys(Store<TextTable> store) {
        return read(store, table -> contents(table.index(TextTable.WORDS)).keySet());
    }

    static Map<String, String> contents(Keyspace keyspace) {
        return contents(keyspace.ascending(KeyRange.ALL));
    }

    static Map<String, String> contents(Cursor cursor) {
        var contents = new LinkedHashMap<String, String>();
        while (cursor.next()) {
            contents.put(text(cursor.key()), text(cursor.value()));
        }
        return contents;
    }

    private static Store<TextTable> withNotes(Store<TextTable> store) {
        store.create(TextTable.NOTES);
        return store;
    }
}
