package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static dev.keyloom.store.storage.TextTable.bytes;
import static dev.keyloom.store.storage.TextTable.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicWriteTest {
    private final Store<TextTable> store = Stores.inMemory();

    @Test
    void workThatThrowsLeavesNoItemEntryOrRecordAndTheStoreGoesOn() {
        assertThatThrownBy(() -> store.write(transaction -> {
                    set(transaction, "a/1", "lost");
                    throw new IllegalStateException("changed my mind");
                }))
                .hasMessage("changed my mind");
        set(store, "a/2", "kept");

        assertThat(items(store)).isEqualTo(Map.of("a/2", "kept"));
        assertThat(indexKeys(store)).containsExactly("kept/a/2");
        assertThat(read(store, StoredTable::log).after(0, 10)).hasSize(1);
    }

    @Test
    void aTransactionSeesItsOwnWritesAndReadersDoNot() {
        store.write(transaction -> {
            set(transaction, "a/1", "first");
            assertThat(text(transaction.get(TextTable.NAME, bytes("a/1")))).isEqualTo("first");
            assertThat(items(store)).isEmpty();
            return set(transaction, "a/1", "second");
        });

        assertThat(indexKeys(store)).containsExactly("second/a/1");
    }

    @Test
    void anItemHasAsManyIndexEntriesAsItsIndexGivesIt() {
        set(store, "a/1", "red green");
        set(store, "a/2", "green");
        set(store, "a/3", "");
        assertThat(indexKeys(store)).containsExactly("green/a/1", "green/a/2", "red/a/1");

        set(store, "a/1", "green blue");
        set(store, "a/2", null);
        assertThat(indexKeys(store)).containsExactly("blue/a/1", "green/a/1");
    }

    /** The log asks for the time only after the item and its entries are in the trees. */
    @Test
    void aWriteThatFailsHalfwayStopsTheStoreAndNeverReachesTheFile(@TempDir Path folder) {
        Path file = folder.resolve("test.store");
        try (Store<TextTable> healthy = Stores.onFile(file)) {
            set(healthy, "a/1", "kept");
        }
        InstantSource brokenClock = () -> {
            throw new IllegalStateException("no time");
        };
        try (Store<TextTable> failing = Store.open(file, TextTable::fromDefinition, brokenClock)) {
            assertThatThrownBy(() -> set(failing, "a/2", "half")).hasMessageContaining("no time");
            assertThatThrownBy(failing::snapshot).hasMessageContaining("stopped after a failed write");
        }

        try (Store<TextTable> reopened = Stores.onFile(file)) {
            assertThat(items(reopened)).isEqualTo(Map.of("a/1", "kept"));
            assertThat(indexKeys(reopened)).containsExactly("kept/a/1");
        }
    }
}
