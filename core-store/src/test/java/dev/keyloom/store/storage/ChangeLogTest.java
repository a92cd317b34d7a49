package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static dev.keyloom.store.storage.TextTable.text;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeLogTest {
    @Test
    void recordsComeInOrderWithBothImagesAndTheirTransaction() {
        Store<TextTable> store = Stores.inMemory();
        set(store, "b/1", "one");
        store.write(transaction -> List.of(set(transaction, "b/1", ""), set(transaction, "a/1", "two")));
        set(store, "a/1", "two");
        set(store, "a/1", null);

        assertThat(after(store, 0))
                .allMatch(change -> change.time().equals(Stores.NOW))
                .extracting(
                        LoggedChange::sequence,
                        LoggedChange::transaction,
                        change -> text(change.key()),
                        change -> text(change.before()),
                        change -> text(change.after()))
                .containsExactly(
                        tuple(1L, 1L, "b/1", null, "one"),
                        tuple(2L, 2L, "b/1", "one", ""),
                        tuple(3L, 2L, "a/1", null, "two"),
                        tuple(4L, 4L, "a/1", "two", null));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -1 | 0  | 1 2 3 4 5
            3  | 0  | 4 5
            0  | 2  | 3 4 5
            4  | 2  | 5
            0  | -7 | 1 2 3 4 5
            0  | 99 | ``
            """)
    void aReaderGetsWhatFollowsBothItsPlaceAndTheTrim(long place, long trimmedThrough, String expected) {
        Store<TextTable> store = Stores.inMemory();
        fill(store, 5, "value");
        store.trimLog(TextTable.NAME, trimmedThrough);

        assertThat(after(store, place).stream()
                        .map(change -> String.valueOf(change.sequence()))
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void sequencesGoOnAfterAFullTrimAndAReopening(@TempDir Path folder) {
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder)) {
            fill(store, 300, "value");
            store.trimLog(TextTable.NAME, 300);
        }
        try (Store<TextTable> store = Stores.Medium.FILE.open(folder)) {
            set(store, "a/1", "next");

            assertThat(after(store, 0)).extracting(LoggedChange::sequence).containsExactly(301L);
        }
    }

    private static List<LoggedChange> after(Store<TextTable> store, long sequence) {
        return read(store, table -> table.log().after(sequence, 100));
    }
}
