package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.contents;
import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static dev.keyloom.store.storage.TextTable.bytes;
import static dev.keyloom.store.storage.TextTable.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SnapshotTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aSnapshotOutlivesRewritesCompactionsAndItsTable(Stores.Medium medium) {
        try (Store<TextTable> store = medium.open(folder)) {
            fill(store, 2000, "old");
            try (Snapshot<TextTable> snapshot = store.snapshot()) {
                IntStream.range(0, 160).forEach(round -> fill(store, 2000 / (round + 1), "new" + round));
                store.drop(TextTable.NAME);
                store.create(TextTable.NOTES);
                IntStream.range(0, 60).forEach(round -> fill(store, 20, "newer" + round));

                StoredTable<TextTable> table = snapshot.table(TextTable.NAME);
                assertThat(contents(table.items()).values()).hasSize(2000).containsOnly("old");
                assertThat(contents(table.index(TextTable.WORDS))).hasSize(2000);
                assertThat(table.log().lastSequence()).isEqualTo(2000);
            }
        }
    }

    /** The reopening empties the page cache, and the reads at the end are the first to go to the file. */
    @Test
    void aTableThatNobodyWritesStaysReadableWhileCompactionMovesIt() {
        var busy = new TextTable("busy", false);
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder)) {
            store.create(busy);
            IntStream.range(0, 100).forEach(round -> fill(store, 2000 - 20 * round, "idle" + round));
        }
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder)) {
            for (int round = 0; round < 400; round++) {
                byte[] value = bytes("x".repeat(5000) + round);
                store.write(transaction -> transaction.set(busy.name(), bytes("a/1"), value));
            }

            assertThat(items(store))
                    .hasSize(2000)
                    .containsEntry("k0/0", "idle99")
                    .containsEntry("k9/1999", "idle0");
            assertThat(indexKeys(store)).hasSize(2000);
        }
    }

    @ParameterizedTest
    @EnumSource
    void concurrentTransfersNeverChangeTheTotalThatReadersSee(Stores.Medium medium) {
        try (Store<TextTable> store = medium.open(folder);
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            fill(store, 10, "100");
            var writers = CompletableFuture.allOf(IntStream.range(0, 4)
                    .mapToObj(seed -> CompletableFuture.runAsync(() -> transfer(store, new Random(seed), 250), threads))
                    .toArray(CompletableFuture<?>[]::new));
            do {
                try (Snapshot<TextTable> snapshot = store.snapshot()) {
                    StoredTable<TextTable> table = snapshot.table(TextTable.NAME);
                    Map<String, String> balances = contents(table.items());
                    assertThat(balances.values().stream()
                                    .mapToInt(Integer::parseInt)
                                    .sum())
                            .isEqualTo(1000);
                    assertThat(contents(table.index(TextTable.WORDS)))
                            .containsOnlyKeys(balances.keySet().stream()
                                    .map(key -> balances.get(key) + "/" + key)
                                    .toList());
                }
            } while (!writers.isDone());
            writers.join();

            long changes = read(store, table -> table.log().lastSequence());
            assertThat(changes).isEqualTo(10 + 4 * 250 * 2);
        }
    }

    private static void transfer(Store<TextTable> store, Random random, int times) {
        for (int i = 0; i < times; i++) {
            int amount = 1 + random.nextInt(50);
            store.write(transaction -> List.of(
                    add(transaction, random.nextInt(10), -amount), add(transaction, random.nextInt(10), amount)));
        }
    }

    private static Change add(Transaction<TextTable> transaction, int account, int amount) {
        String key = "k" + account + "/" + account;
        return set(
                transaction,
                key,
                String.valueOf(Integer.parseInt(text(transaction.get(TextTable.NAME, bytes(key)))) + amount));
    }
}
