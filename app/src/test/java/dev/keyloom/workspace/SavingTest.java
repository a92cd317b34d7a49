package dev.keyloom.workspace;

import static dev.keyloom.model.Examples.json;
import static dev.keyloom.model.Examples.modelOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Export;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Origin;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.ModelWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingTest {
    private final Deque<Runnable> disk = new ArrayDeque<>();
    private final List<RuntimeException> failures = new ArrayList<>();

    @TempDir
    private Path folder;

    private Path file;

    private Workspace workspace;

    @BeforeEach
    void openAndEdit() {
        file = folder.resolve("m.keyloom.json");
        Disk.write(file, ModelWriter.write(modelOf()));
        workspace = open(file);
        workspace.edit("Rename", model -> model.withName("Mine"));
    }

    @Test
    void savesInARowDoNotMistakeEachOtherForAnotherProgram() {
        workspace.file().save(() -> {}, failures::add);
        workspace.edit("Rename", model -> model.withName("Again"));
        workspace.file().save(() -> {}, failures::add);
        settle();
        assertThat(failures).isEmpty();
        assertThat(Models.open(file).model().name()).isEqualTo("Again");
        assertThat(workspace.file().isModified()).isFalse();
        assertThat(workspace.file().hasRecoveryCopy()).isFalse();
    }

    @Test
    void anEditDuringASaveIsStillUnsaved() {
        workspace.file().save(() -> {}, failures::add);
        workspace.edit("Rename", model -> model.withName("Later"));
        settle();
        assertThat(workspace.file().isModified()).isTrue();
        assertThat(workspace.file().hasRecoveryCopy()).isTrue();
    }

    @Test
    void aSaveThatEndsAfterTheCloseLeavesNoRecoveryCopy() {
        workspace.file().save(() -> {}, failures::add);
        workspace.edit("Rename", model -> model.withName("Given up"));
        workspace.close();
        settle();
        assertThat(workspace.file().hasRecoveryCopy()).isFalse();
    }

    @Test
    void anImportedFileIsNeverOverwrittenEvenAfterSaveAs() {
        Path original = folder.resolve("original.json");
        ExportFormat.WORKBENCH
                .prepare(modelOf(), new Origin.Unsaved(), original, Clock.systemUTC())
                .write();
        byte[] content = Disk.read(original);
        Workspace imported = open(original);
        imported.file().saveAs(folder.resolve("new.keyloom.json"), () -> {}, failures::add);
        imported.file().saveAs(original, () -> {}, failures::add);
        imported.file()
                .prepareExport(ExportFormat.WORKBENCH, original, Clock.systemUTC(), Export::write, failures::add);
        settle();
        assertThat(failures).hasSize(2).hasOnlyElementsOfType(FileException.class);
        assertThat(original).hasBinaryContent(content);
    }

    @Test
    void aModelWhoseFileIsGoneIsUnsaved() {
        workspace.undo();
        Disk.delete(file);
        workspace.file().checkDisk(() -> failures.add(new IllegalStateException("There is nothing to reload")));
        settle();
        assertThat(failures).isEmpty();
        assertThat(workspace.file().isModified()).isTrue();
        assertThat(workspace.file().hasRecoveryCopy()).isTrue();
    }

    @Test
    void aChangeOnDiskIsNoticedAndNotOverwritten() {
        Disk.write(file, ModelWriter.write(modelOf().withName("Theirs")));
        var noticed = new AtomicBoolean();
        workspace.file().checkDisk(() -> noticed.set(true));
        workspace.file().save(() -> {}, failures::add);
        settle();
        assertThat(noticed).isTrue();
        assertThat(failures).singleElement().isInstanceOf(ChangedOnDiskException.class);
        assertThat(Models.open(file).model().name()).isEqualTo("Theirs");
    }

    @Test
    void aReloadCanBeUndone() {
        workspace.file().reload(() -> {}, failures::add);
        settle();
        assertThat(workspace.model()).isEqualTo(modelOf());
        assertThat(workspace.file().isModified()).isFalse();
        workspace.undo();
        assertThat(workspace.model().name()).isEqualTo("Mine");
    }

    @Test
    void reloadingABrokenFileLeavesTheModelAlone() throws IOException {
        Files.writeString(file, "{");
        workspace.file().reload(() -> {}, failures::add);
        settle();
        assertThat(failures).singleElement().isInstanceOf(FileException.class);
        assertThat(workspace.model().name()).isEqualTo("Mine");
    }

    @Test
    void anImportedFileIsNeverSavedOver() throws IOException {
        String original = json("{'ModelName': 'M', 'DataModel': []}");
        Files.writeString(file, original);
        open(file).file().saveAs(file, () -> {}, failures::add);
        settle();
        assertThat(failures).singleElement().isInstanceOf(FileException.class);
        assertThat(file).hasContent(original);
    }

    private Workspace open(Path path) {
        return new Workspace(
                Models.open(path),
                new Recovery(folder.resolve("recovery"), 1),
                new Threads(Runnable::run, disk::add, Runnable::run));
    }

    private void settle() {
        while (!disk.isEmpty()) {
            disk.remove().run();
        }
    }
}
