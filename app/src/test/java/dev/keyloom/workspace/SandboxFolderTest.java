package dev.keyloom.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxFolderTest {
    private static final SandboxFolder.Owner UNSAVED = new SandboxFolder.Owner("Shop", "dynamodb", "");

    @TempDir
    Path home;

    @Test
    void aModelFindsItsSandboxAfterAMoveButACopyGetsItsOwn() throws IOException {
        var sandboxes = new SandboxFolder(home.resolve("sandboxes"));
        Path first = Files.createFile(home.resolve("first.keyloom.json"));
        Path sandbox = sandboxes.fileFor(model("Shop", first));

        Path moved = Files.move(first, home.resolve("moved.keyloom.json"));
        assertThat(sandboxes.fileFor(model("Shop", moved))).isEqualTo(sandbox);

        Path copy = Files.copy(moved, home.resolve("copy.keyloom.json"));
        assertThat(sandboxes.fileFor(model("Shop", copy))).isNotEqualTo(sandbox);
        assertThat(sandboxes.fileFor(model("Renamed", moved))).isEqualTo(sandbox);
    }

    @Test
    void aModelWithoutAFileNeverTakesThatOfOneWithAFile() {
        var sandboxes = new SandboxFolder(home);
        Path onAnUnpluggedDisk = sandboxes.fileFor(model("Shop", home.resolve("gone.keyloom.json")));

        Path unsaved = sandboxes.fileFor(UNSAVED);

        assertThat(unsaved).isNotEqualTo(onAnUnpluggedDisk).isEqualTo(sandboxes.fileFor(UNSAVED));
    }

    @Test
    void aFileNeverTakesThatOfAnUnsavedNamesakeNorOfAnotherTarget() {
        var sandboxes = new SandboxFolder(home);
        Path unsaved = sandboxes.fileFor(UNSAVED);

        assertThat(List.of(
                        sandboxes.fileFor(model("Shop", home.resolve("a"))),
                        sandboxes.fileFor(new SandboxFolder.Owner("Shop", "cosmos", ""))))
                .doesNotContain(unsaved);
        assertThat(sandboxes.fileFor(UNSAVED)).isEqualTo(unsaved);
    }

    @Test
    void aModelThatIsSavedOverAnotherKeepsItsOwnSandbox() {
        var sandboxes = new SandboxFolder(home);
        SandboxFolder.Owner file = model("Shop", home.resolve("a"));
        sandboxes.assign(home.resolve("1.sandbox"), file);

        sandboxes.assign(home.resolve("2.sandbox"), file);

        assertThat(sandboxes.fileFor(file)).hasFileName("2.sandbox");
    }

    private static SandboxFolder.Owner model(String name, Path file) {
        return new SandboxFolder.Owner(name, "dynamodb", file.toString());
    }
}
