package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.contents;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static dev.keyloom.store.storage.TextTable.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryTest {
    private final Store<TextTable> store = Stores.inMemory();

    @BeforeEach
    void fillThreeCollections() {
        List.of("a/1", "b/2", "c/1", "b/1", "a/2").forEach(key -> set(store, key, "12345"));
    }

    @Test
    void aCollectionKnowsItsPositionCountAndBytes() {
        set(store, "b/2", "12");

        ItemCollection collection = read(store, table -> table.items().collectionOf(bytes("b/9")));
        assertThat(collection)
                .extracting(ItemCollection::position, ItemCollection::count, ItemCollection::bytes)
                .containsExactly(2L, 2L, 7L);
    }

    @Test
    void aCollectionEndsWithItsLastItem() {
        set(store, "c/1", null);

        long collections = read(store, table -> table.items().collectionCount());
        assertThat(collections).isEqualTo(2);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                   | c/1 b/1 b/2 a/1 a/2
            b/1    | b/2 a/1 a/2
            b/15   | b/2 a/1 a/2
            d/gone | c/1 b/1 b/2 a/1 a/2
            c/1    | b/1 b/2 a/1 a/2
            """)
    void hashOrderResumesBehindAnyKey(String after, String expected) {
        Set<String> keys = read(
                store,
                table -> contents(table.items().inHashOrder(KeyRange.ALL, bytes(after)))
                        .keySet());
        assertThat(String.join(" ", keys)).isEqualTo(expected);
    }
}
