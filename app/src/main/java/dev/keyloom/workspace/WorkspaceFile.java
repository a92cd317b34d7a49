package dev.keyloom.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.exchange.Export;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.Origin;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where an open model is kept: its own file, and a copy for recovery while it has unsaved edits. It belongs to the UI thread. */
public final class WorkspaceFile {
    private final Workspace workspace;
    private final Threads threads;
    private final Recovery.Slot recovery;
    private final List<Note> importReport;
    private final Origin firstOrigin;
    private @Nullable Model saved;
    private boolean modified;
    private boolean closed;
    private @Nullable String recoveryFailure;

    /** The disk thread sets it too, so that a save that is queued behind another knows what that one wrote. */
    private volatile Origin origin;

    WorkspaceFile(Opened opened, Recovery.Slot recovery, Threads threads, Workspace workspace) {
        this.workspace = workspace;
        this.threads = threads;
        this.recovery = recovery;
        this.importReport = opened.report();
        this.origin = opened.origin();
        this.firstOrigin = opened.origin();
        this.saved = opened.model();
    }

    public Origin origin() {
        return origin;
    }

    public List<Note> importReport() {
        return importReport;
    }

    /** As it was last saved, or else as it is. */
    public Model lastSaved() {
        return requireNonNullElse(saved, workspace.model());
    }

    /** Whether closing now would lose an edit. */
    public boolean isModified() {
        return modified;
    }

    /** Why unsaved edits are not being copied for recovery, if they are not. */
    public Optional<String> recoveryFailure() {
        return Optional.ofNullable(recoveryFailure);
    }

    /** Whether a recovery copy is on disk just now. */
    public boolean hasRecoveryCopy() {
        return recovery.exists();
    }

    /** Saves to the model's own file. It fails with {@link ChangedOnDiskException} if that is not as it was left. */
    public void save(Runnable done, Consumer<RuntimeException> failed) {
        write(
                () -> {
                    var own = (Origin.ModelFile) origin;
                    if (OnDisk.stateOf(own) == OnDisk.CHANGED) {
                        throw new ChangedOnDiskException(own.file());
                    }
                    return own.file();
                },
                done,
                failed);
    }

    /** Saves to a file, whatever it holds, and makes it the model's own. */
    public void saveAs(Path file, Runnable done, Consumer<RuntimeException> failed) {
        write(
                () -> {
                    ExportFormat.KEYLOOM.requireOriginalSpared(firstOrigin, file);
                    return file;
                },
                done,
                failed);
    }

    /** Makes a copy in some format, which is then still to be written. */
    public void prepareExport(
            ExportFormat format,
            Path path,
            InstantSource clock,
            Consumer<Export> done,
            Consumer<RuntimeException> failed) {
        Model model = workspace.model();
        threads.onDisk(
                () -> {
                    format.requireOriginalSpared(firstOrigin, path);
                    return format.prepare(model, origin, path, clock);
                },
                done,
                failed);
    }

    /**
     * Looks whether another program has changed the model's file, and if so says so. If the file is gone, the model
     * counts as unsaved, since this is now its only copy.
     */
    public void checkDisk(Runnable whenChanged) {
        if (origin instanceof Origin.ModelFile) {
            threads.onDisk(
                    () -> OnDisk.stateOf((Origin.ModelFile) origin),
                    state -> {
                        switch (state) {
                            case AS_LEFT -> {}
                            case CHANGED -> whenChanged.run();
                            case GONE -> markUnsaved();
                        }
                    },
                    // A file that cannot be read just now is reported when it matters, by the next save.
                    _ -> {});
        }
    }

    /** Takes the file's content as an edit, so that Undo brings back what was here. */
    public void reload(Runnable done, Consumer<RuntimeException> failed) {
        threads.onDisk(
                () -> Models.open(origin.path().orElseThrow()),
                opened -> {
                    origin = opened.origin();
                    saved = opened.model();
                    workspace.edit("Reload from disk", _ -> opened.model());
                    changed();
                    done.run();
                },
                failed);
    }

    /** Says that no file holds this model: it was recovered, or the user chose it over what is now on disk. */
    public void markUnsaved() {
        saved = null;
        changed();
    }

    /** Brings the recovery copy up to date, ahead of any later work on the disk. */
    public void copyForRecovery() {
        modified = !workspace.model().equals(saved);
        // A save can finish after the close, and must not bring back the edits that were given up.
        recovery.want(modified && !closed ? new Opened(workspace.model(), origin, List.of()) : null);
        threads.onDisk(recovery::catchUp, _ -> recoveryFailed(null), failure -> recoveryFailed(failure.getMessage()));
    }

    void close() {
        closed = true;
        recovery.want(null);
        threads.onDisk(recovery::catchUp, _ -> {}, _ -> {});
    }

    private void write(Supplier<Path> destination, Runnable done, Consumer<RuntimeException> failed) {
        Model model = workspace.model();
        threads.onDisk(
                () -> {
                    byte[] content = ModelWriter.write(model);
                    // Last, so that another program has next to no time to change the file unnoticed.
                    Path file = destination.get();
                    Disk.write(file, content);
                    origin = Origin.ModelFile.holding(file, content);
                    return model;
                },
                written -> {
                    saved = written;
                    changed();
                    done.run();
                },
                failed);
    }

    /** The model or what is saved of it has changed. */
    void changed() {
        copyForRecovery();
        workspace.notifyListeners();
    }

    private void recoveryFailed(@Nullable String reason) {
        if (!Objects.equals(reason, recoveryFailure)) {
            recoveryFailure = reason;
            workspace.notifyListeners();
        }
    }
}
