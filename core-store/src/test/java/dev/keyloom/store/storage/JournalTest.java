package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.onFile;
import static dev.keyloom.store.storage.Stores.set;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the two files of an open store is what a killed process leaves behind. */
class JournalTest {
    @TempDir
    Path folder;

    private Path file;
    private Path journal;

    @BeforeEach
    void leaveThreeWritesBehind() throws IOException {
        Path live = folder.resolve("live.store");
        file = folder.resolve("killed.store");
        journal = Journal.beside(file);
        try (Store<TextTable> store = onFile(live)) {
            set(store, "a/1", "one");
            set(store, "a/2", "two");
            set(store, "a/1", "three");
            Files.copy(live, file);
            Files.copy(Journal.beside(live), journal);
        }
    }

    @Test
    void itsWritesComeBackWithTheirIndexEntriesAndAClosedStoreIsOneFile() {
        try (Store<TextTable> store = onFile(file)) {
            assertThat(items(store)).isEqualTo(Map.of("a/1", "three", "a/2", "two"));
            assertThat(indexKeys(store)).containsExactly("three/a/1", "two/a/2");
        }
        assertThat(journal).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9, 60})
    void aWriteThatWasCutOffIsLeftOutWhole(int bytesLost) throws IOException {
        cut(journal, Files.size(journal) - bytesLost);
        try (Store<TextTable> store = onFile(file)) {
            assertThat(items(store)).isEqualTo(Map.of("a/1", "one", "a/2", "two"));
            assertThat(indexKeys(store)).containsExactly("one/a/1", "two/a/2");
        }
    }

    @Test
    void aDamagedJournalIsReportedAndBothFilesAreLeftAlone() throws IOException {
        Files.writeString(journal, Files.readString(journal, ISO_8859_1).replace("two", "twu"), ISO_8859_1);
        byte[] damaged = Files.readAllBytes(journal);
        assertRefusedUntouched("killed.store-journal is damaged");
        assertThat(journal).hasBinaryContent(damaged);
    }

    @Test
    void aMissingJournalIsReportedAndAnEmptyOneGivesTheLastCheckpoint() throws IOException {
        Files.delete(journal);
        assertRefusedUntouched("killed.store-journal, which is missing");
        Files.createFile(journal);
        try (Store<TextTable> store = onFile(file)) {
            assertThat(items(store)).isEmpty();
        }
    }

    @Test
    void aKilledStoreThatWasCutShortIsReported() throws IOException {
        cut(file, 2 * 4096);
        assertRefusedUntouched("is damaged");
    }

    @ParameterizedTest
    @ValueSource(ints = {97, 90, 50, 10, 2})
    void aClosedStoreThatWasCutShortIsReported(int percent) throws IOException {
        for (int round = 1; round <= 5; round++) {
            try (Store<TextTable> store = onFile(file)) {
                fill(store, 1000 * round, "value" + round);
            }
        }
        cut(file, Files.size(file) * percent / 100);
        assertRefusedUntouched("is damaged");
    }

    @Test
    void aJournalWithoutItsStoreIsReportedAndKept() throws IOException {
        byte[] writes = Files.readAllBytes(journal);
        Files.write(file, new byte[0]);
        assertRefusedUntouched("holds writes to it");
        Files.delete(file);

        assertThatThrownBy(() -> onFile(file)).hasMessageContaining("missing or empty");
        assertThat(file).doesNotExist();
        assertThat(journal).hasBinaryContent(writes);
    }

    @Test
    void aDamagedLengthDoesNotPassForAWriteThatWasCutOff() throws IOException {
        byte[] bytes = Files.readAllBytes(journal);
        bytes[Long.BYTES + 1] ^= 1;
        Files.write(journal, bytes);

        assertRefusedUntouched("killed.store-journal is damaged");
    }

    @Test
    void aStoreThatWasKilledWhileItWasMadeOpensEmpty() throws IOException {
        Path young = folder.resolve("young.store");
        Backing backing = FileBacking.openFile(young);
        Files.copy(young, file, StandardCopyOption.REPLACE_EXISTING);
        Files.copy(Journal.beside(young), journal, StandardCopyOption.REPLACE_EXISTING);
        backing.abandon();

        try (Store<TextTable> store = onFile(file)) {
            assertThat(items(store)).isEmpty();
        }
    }

    @Test
    void readingChangesNoByte() throws IOException {
        onFile(file).close();
        byte[] before = Files.readAllBytes(file);
        try (Store<TextTable> store = onFile(file)) {
            assertThat(items(store)).hasSize(2);
        }
        assertThat(file).hasBinaryContent(before);
    }

    private void assertRefusedUntouched(String words) throws IOException {
        byte[] before = Files.readAllBytes(file);
        assertThatThrownBy(() -> onFile(file))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(words);
        assertThat(file).hasBinaryContent(before);
    }

    private static void cut(Path target, long length) throws IOException {
        Files.write(target, Arrays.copyOf(Files.readAllBytes(target), (int) length));
    }
}
