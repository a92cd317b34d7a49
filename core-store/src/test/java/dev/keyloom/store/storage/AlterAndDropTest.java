package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AlterAndDropTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void anIndexThatComesBackHoldsOnlyWhatIsTrueNow(Stores.Medium medium) {
        try (Store<TextTable> store = medium.open(folder)) {
            set(store, "a/1", "old");
            store.alter(TextTable.NAME, _ -> new TextTable(TextTable.NAME, false));
            Map<String, Keyspace> indexes = read(store, StoredTable::indexes);
            assertThat(indexes).isEmpty();
            set(store, "a/1", "new");
            store.alter(TextTable.NAME, _ -> TextTable.NOTES);

            assertThat(indexKeys(store)).containsExactly("new/a/1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTableMadeAgainStartsEmpty(Stores.Medium medium) {
        try (Store<TextTable> store = medium.open(folder)) {
            fill(store, 200, "old");
            assertThat(store.create(TextTable.NOTES)).isFalse();
            assertThat(store.drop(TextTable.NAME)).isTrue();
            assertThat(store.drop(TextTable.NAME)).isFalse();
            assertThat(store.alter(TextTable.NAME, _ -> TextTable.NOTES)).isFalse();
            assertThat(store.create(TextTable.NOTES)).isTrue();

            List<Long> counts = read(
                    store,
                    table -> List.of(
                            table.items().size(),
                            table.items().collectionCount(),
                            table.index(TextTable.WORDS).size(),
                            table.log().lastSequence()));
            assertThat(counts).containsOnly(0L);
        }
    }

    @Test
    void aFileRemembersWhatWasAlteredAndDropped() {
        var unindexed = new TextTable(TextTable.NAME, false);
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder)) {
            store.create(new TextTable("gone", true));
            store.drop("gone");
            store.alter(TextTable.NAME, _ -> unindexed);
        }
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder);
                Snapshot<TextTable> snapshot = store.snapshot()) {
            assertThat(snapshot.tableNames()).containsExactly(TextTable.NAME);
            assertThat(snapshot.table(TextTable.NAME).layout()).isEqualTo(unindexed);
        }
    }
}
