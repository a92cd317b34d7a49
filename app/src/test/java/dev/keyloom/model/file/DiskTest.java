package dev.keyloom.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs POSIX links and permissions")
class DiskTest {
    private static final byte[] NEW = "new".getBytes(UTF_8);

    @TempDir
    private Path folder;

    private Path file;

    @BeforeEach
    void writeOldFile() throws IOException {
        file = Files.writeString(folder.resolve("model.json"), "old");
    }

    @Test
    void aSaveSwapsTheFileWholeAndLeavesNoDraft() throws IOException {
        try (InputStream reader = Files.newInputStream(file)) {
            Disk.write(file, NEW);
            assertThat(reader).hasContent("old");
        }
        assertThat(file).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("model.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.json", "not-there-yet.json"})
    void aLinkStaysALink(String target) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.json"), Path.of(target));
        Disk.write(link, NEW);
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve(target)).hasContent("new");
    }

    @Test
    void permissionsStay() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Disk.write(file, NEW);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void aReadOnlyFileIsNotReplaced() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
        assumeTrue(!Files.isWritable(file), "The superuser may write anything");
        assertThatThrownBy(() -> Disk.write(file, NEW)).hasMessage(file + ": cannot be written: permission is denied");
        assertThat(file).hasContent("old");
    }

    @Test
    void aMissingFolderIsNamed() {
        Path lost = folder.resolve("missing/model.json");
        assertThatThrownBy(() -> Disk.write(lost, NEW))
                .hasMessage(lost + ": cannot be written: there is no such file or folder");
        assertThatThrownBy(() -> Disk.read(lost))
                .hasMessage(lost + ": cannot be read: there is no such file or folder");
    }

    @Test
    void aFileOverTheLimitIsRefused() throws IOException {
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((Disk.MAX_FILE_MEGABYTES << 20) + 1);
        }
        assertThatThrownBy(() -> Disk.read(file)).hasMessage(file + ": is larger than the limit of 100 MB");
    }
}
