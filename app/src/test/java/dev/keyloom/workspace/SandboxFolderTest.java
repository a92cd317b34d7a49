package dev.keyloom.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxFolderTest {
    @TempDir
    Path home;

    @Test
    void aModelFindsItsSandboxAfterAMoveButACopyGetsItsOwn() throws IOException {
        var sandboxes = new SandboxFolder(home.resolve("sandboxes"));
        Path first = Files.createFile(home.resolve("first.keyloom.json"));
        Path sandbox = sandboxes.fileFor("Shop", Optional.of(first));

        Path moved = Files.move(first, home.resolve("moved.keyloom.json"));
        assertThat(sandboxes.fileFor("Shop", Optional.of(moved))).isEqualTo(sandbox);

        Path copy = Files.copy(moved, home.resolve("copy.keyloom.json"));
        assertThat(sandboxes.fileFor("Shop", Optional.of(copy))).isNotEqualTo(sandbox);
        assertThat(sandboxes.fileFor("Renamed", Optional.of(moved))).isEqualTo(sandbox);
    }

    @Test
    void aModelWithoutAFileNeverTakesThatOfOneWithAFile() {
        var sandboxes = new SandboxFolder(home);
        Path onAnUnpluggedDisk = sandboxes.fileFor("Shop", Optional.of(home.resolve("gone.keyloom.json")));

        Path unsaved = sandboxes.fileFor("Shop", Optional.empty());

        assertThat(unsaved).isNotEqualTo(onAnUnpluggedDisk).isEqualTo(sandboxes.fileFor("Shop", Optional.empty()));
    }
}
