package dev.keyloom.workspace;

import static dev.keyloom.model.Examples.modelOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    /** Above any number that a system gives to a process. */
    private static final long ENDED_PROCESS = Integer.MAX_VALUE;

    @TempDir
    private Path folder;

    @Test
    void anEditOutlivesItsProcessAndKnowsItsFile() {
        Path file = folder.resolve("m.keyloom.json");
        Disk.write(file, ModelWriter.write(modelOf()));
        edited(Models.open(file), new Recovery(folder, ENDED_PROCESS));
        var next = new Recovery(folder, 1);
        assertThat(next.orphans())
                .extracting(Recovery.Orphan::opened)
                .containsExactly(new Opened(
                        modelOf().withName("Edited"), Models.open(file).origin(), List.of()));
        next.orphans().forEach(next::discard);
        assertThat(folder.toFile().list()).containsExactly("m.keyloom.json");
    }

    @Test
    void aRunningProcessKeepsItsCopy() {
        var recovery = new Recovery(folder, ProcessHandle.current().pid());
        assertThat(edited(Opened.unsaved(modelOf()), recovery).file().hasRecoveryCopy())
                .isTrue();
        assertThat(recovery.orphans()).isEmpty();
    }

    @Test
    void aBrokenCopyIsPassedOverAndLeftInPlace() throws IOException {
        Path copy = Files.writeString(folder.resolve(ENDED_PROCESS + "-a.keyloom.json"), "{");
        assertThat(new Recovery(folder, 1).orphans()).isEmpty();
        assertThat(copy).exists();
    }

    @Test
    void aCopyThatCannotBeWrittenIsReported() throws IOException {
        Path blocked = Files.createFile(folder.resolve("a-file"));
        assertThat(edited(Opened.unsaved(modelOf()), new Recovery(blocked, 1))
                        .file()
                        .recoveryFailure())
                .contains(blocked + ": cannot be written: a file is in the way");
    }

    private static Workspace edited(Opened opened, Recovery recovery) {
        var workspace = new Workspace(opened, recovery, Threads.DIRECT);
        workspace.edit("Rename", model -> model.withName("Edited"));
        return workspace;
    }
}
