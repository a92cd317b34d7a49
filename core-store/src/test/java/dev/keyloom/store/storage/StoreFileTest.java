package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.contents;
import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.onFile;
import static dev.keyloom.store.storage.Stores.set;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFileTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = folder.resolve("test.store");
    }

    @Test
    void aSecondOpenIsRefusedAndTheFirstGoesOn() {
        try (Store<TextTable> first = onFile(file)) {
            assertFails(() -> onFile(folder.resolve(".").resolve("test.store")), "is already open");
            assertThat(catchThrowableOfType(StorageException.class, () -> onFile(file))
                            .isInUse())
                    .isTrue();
            set(first, "a/1", "kept");
        }
        try (Store<TextTable> again = onFile(file)) {
            assertThat(items(again)).containsOnlyKeys("a/1");
        }
    }

    @Test
    void anInterruptIsNamedAsTheCauseAndLosesNothing() {
        Store<TextTable> store = onFile(file);
        set(store, "a/1", "saved");
        set(store, "a/2", "in the journal");
        Thread.currentThread().interrupt();
        try {
            assertFails(store::close, "a thread that used it was interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        try (Store<TextTable> again = onFile(file)) {
            assertThat(items(again)).containsOnlyKeys("a/1", "a/2");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 500, 5000})
    void aForeignFileIsRefusedAndLeftAlone(int lines) throws IOException {
        String letter = "Dear reader,\n".repeat(lines);
        Files.writeString(file, letter);

        assertFails(() -> onFile(file), "is not a Keyloom store");
        assertThat(file).hasContent(letter);
    }

    @Test
    void anotherProgramsMvStoreIsRefused() {
        try (MVStore foreign = MVStore.open(file.toString())) {
            foreign.openMap("theirs").put("key", "value");
        }

        assertFails(() -> onFile(file), "has store format 0");
    }

    @Test
    void aPathThatCannotBeAFileIsRefused() {
        assertFails(() -> onFile(folder.resolve("missing").resolve("test.store")), "cannot be");
        assertFails(() -> onFile(folder), "cannot be");
    }

    @ParameterizedTest
    @ValueSource(strings = {"needle-in-a-key", "needle-in-a-value", "entries 5 notes"})
    void aFlippedBitIsReportedInsteadOfRead(String target) throws IOException {
        try (Store<TextTable> store = onFile(file)) {
            fill(store, 500, "hay");
            set(store, "k5/needle-in-a-key", "needle-in-a-value");
        }
        String flipped = (char) (target.charAt(0) ^ 1) + target.substring(1);
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace(target, flipped), ISO_8859_1);

        assertFails(
                () -> {
                    try (Store<TextTable> store = onFile(file)) {
                        items(store);
                    }
                },
                "is damaged");
    }

    @Test
    void nothingIsWrittenOnceAReadHasMetDamage() throws IOException {
        try (Store<TextTable> store = onFile(file)) {
            fill(store, 500, "value");
            set(store, "k5/needle", "value");
        }
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("needle", "noodle"), ISO_8859_1);
        byte[] damaged = Files.readAllBytes(file);

        try (Store<TextTable> store = onFile(file)) {
            assertFails(() -> items(store), "is damaged");
            assertFails(() -> set(store, "a/1", "late"), "is damaged");
        }
        assertThat(file).hasBinaryContent(damaged);
    }

    @Test
    void theSizeOfATableIsRightBeforeAndAfterItIsFirstAskedFor() {
        try (Store<TextTable> store = onFile(file)) {
            fill(store, 100, "12345");
        }
        try (Store<TextTable> store = onFile(file);
                Snapshot<TextTable> early = store.snapshot()) {
            set(store, "a/1", "123");

            assertThat(Stores.<Long>read(store, table -> table.items().bytes())).isEqualTo(503);
            assertThat(early.table(TextTable.NAME).items().bytes()).isEqualTo(500);
        }
    }

    @Test
    void aClosedStoreSaysSoEvenToASnapshotThatWasLeftOpen() {
        try (Store<TextTable> store = onFile(file)) {
            fill(store, 500, "value");
        }
        Store<TextTable> store = onFile(file);
        try (Snapshot<TextTable> snapshot = store.snapshot()) {
            store.close();

            assertFails(() -> set(store, "a/1", "late"), "closed");
            assertFails(() -> items(store), "closed");
            assertFails(() -> contents(snapshot.table(TextTable.NAME).items()), "closed");
        }
    }

    @Test
    void rewritingTheSameItemsReusesSpace() throws IOException {
        try (Store<TextTable> store = onFile(file)) {
            var sizes = new ArrayList<Long>();
            for (int round = 0; round < 1500; round++) {
                set(store, "a/" + round % 100, "x".repeat(200) + round);
                store.trimLog(TextTable.NAME, Long.MAX_VALUE);
                sizes.add(Files.size(file));
            }

            assertThat(sizes.getLast()).isLessThan(2 * Collections.max(sizes.subList(0, 300)));
        }
    }

    private static void assertFails(Runnable action, String words) {
        assertThatThrownBy(action::run).isInstanceOf(StorageException.class).hasMessageContaining(words);
    }
}
