package dev.keyloom.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.Export;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.Origin;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.run.Sample;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One open model. It belongs to the UI thread; loading and saving happen elsewhere, and listeners hear of them. */
public final class Workspace {
    private final Threads threads;
    private final History history;
    private final Recovery.Slot recovery;
    private final List<Note> importReport;
    private final Origin firstOrigin;
    private final Latest loading;
    private final Latest reviewing;
    private final Latest proving;
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Runnable> whenLoaded = new ArrayList<>();

    private Sample sample;
    private Review review;
    private @Nullable Model saved;
    private boolean modified;
    private boolean closed;
    private @Nullable String recoveryFailure;

    /** The disk thread sets it too, so that a save that is queued behind another knows what that one wrote. */
    private volatile Origin origin;

    /** Loads the model's sample, so call it off the UI thread. */
    public Workspace(Opened opened, Recovery recovery, Threads threads) {
        this.threads = threads;
        this.history = new History(opened.model());
        this.recovery = recovery.newSlot();
        this.importReport = opened.report();
        this.loading = new Latest(threads);
        this.reviewing = new Latest(threads);
        this.proving = new Latest(threads);
        this.sample = Sample.of(opened.model());
        this.review = Review.of(sample);
        this.origin = opened.origin();
        this.firstOrigin = opened.origin();
        this.saved = opened.model();
    }

    public Model model() {
        return history.current();
    }

    /** The newest sample that has finished loading. For a moment after an edit it is that of the model before. */
    public Sample sample() {
        return sample;
    }

    /** The newest review that has finished. It follows the sample a moment later. */
    public Review review() {
        return review;
    }

    /** Looks for counterexamples in the background. Each later review is followed by this on its own. */
    public void prove() {
        Review reasoned = review;
        proving.askWhileWanted(reasoned::proved, proved -> {
            if (proved.differsInProofFrom(reasoned)) {
                review = proved;
                notifyListeners();
            }
        });
    }

    public boolean isReviewing() {
        return reviewing.isPending();
    }

    public boolean isLoading() {
        return loading.isPending();
    }

    /** Runs something as soon as the sample is that of the current model. */
    public void whenLoaded(Runnable action) {
        if (isLoading()) {
            whenLoaded.add(action);
        } else {
            action.run();
        }
    }

    public Origin origin() {
        return origin;
    }

    public List<Note> importReport() {
        return importReport;
    }

    /** As it was last saved, or else as it is. */
    public Model lastSaved() {
        return requireNonNullElse(saved, model());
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

    public void addListener(Runnable listener) {
        listeners.add(listener);
    }

    /** Makes an undoable edit. If the function throws, or changes nothing, the history stays as it is. */
    public void edit(String name, UnaryOperator<Model> edit) {
        Model next = edit.apply(model());
        if (!next.equals(model())) {
            history.push(name, next);
            modelChanged();
        }
    }

    /** Completes the last edit, so that one Undo takes both back. */
    public void amend(Model completed) {
        history.amend(completed);
        modelChanged();
    }

    /** As {@link #edit}, but edits in a row by one gesture, such as typing in a cell, are undone together. */
    public void revise(String name, Object gesture, UnaryOperator<Model> edit) {
        Model next = edit.apply(model());
        if (!next.equals(model())) {
            history.revise(name, gesture, next);
            modelChanged();
        }
    }

    /** Takes back what a gesture has done, if nothing has been done since. Redo is as it was before. */
    public void abandon(Object gesture) {
        Model before = model();
        history.abandon(gesture);
        if (!before.equals(model())) {
            modelChanged();
        }
    }

    public Optional<String> undoable() {
        return history.undoable();
    }

    public Optional<String> redoable() {
        return history.redoable();
    }

    public void undo() {
        history.undo();
        modelChanged();
    }

    public void redo() {
        history.redo();
        modelChanged();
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
        Model model = model();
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
    public void checkDisk(Runnable changed) {
        if (origin instanceof Origin.ModelFile) {
            threads.onDisk(
                    () -> OnDisk.stateOf((Origin.ModelFile) origin),
                    state -> {
                        switch (state) {
                            case AS_LEFT -> {}
                            case CHANGED -> changed.run();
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
                    edit("Reload from disk", _ -> opened.model());
                    savedChanged();
                    done.run();
                },
                failed);
    }

    /** Says that no file holds this model: it was recovered, or the user chose it over what is now on disk. */
    public void markUnsaved() {
        saved = null;
        savedChanged();
    }

    /** Brings the recovery copy up to date, ahead of any later work on the disk. */
    public void copyForRecovery() {
        modified = !model().equals(saved);
        // A save can finish after the close, and must not bring back the edits that were given up.
        recovery.want(modified && !closed ? new Opened(model(), origin, List.of()) : null);
        threads.onDisk(recovery::catchUp, _ -> recoveryFailed(null), failure -> recoveryFailed(failure.getMessage()));
    }

    /** Gives up any unsaved edits. */
    public void close() {
        closed = true;
        loading.cancel();
        reviewing.cancel();
        proving.cancel();
        listeners.clear();
        recovery.want(null);
        threads.onDisk(recovery::catchUp, _ -> {}, _ -> {});
    }

    private void write(Supplier<Path> destination, Runnable done, Consumer<RuntimeException> failed) {
        Model model = model();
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
                    savedChanged();
                    done.run();
                },
                failed);
    }

    private void modelChanged() {
        Sample base = sample;
        Model model = model();
        proving.cancel();
        loading.ask(() -> base.updatedTo(model), this::loaded, this::loadFailed);
        savedChanged();
    }

    private void loaded(Sample next) {
        sample = next;
        Review earlier = review;
        reviewing.ask(() -> earlier.updatedTo(next), latest -> {
            review = latest;
            notifyListeners();
            prove();
        });
        notifyListeners();
        List<Runnable> waiting = List.copyOf(whenLoaded);
        whenLoaded.clear();
        waiting.forEach(this::whenLoaded);
    }

    /** Steps back to the model that is loaded, so that the two agree again. Undo still reaches the other. */
    private void loadFailed(RuntimeException failure) {
        history.push("Take back an edit that could not be loaded", sample.model());
        savedChanged();
        loaded(sample);
        Threads.unexpected(failure);
    }

    private void savedChanged() {
        copyForRecovery();
        notifyListeners();
    }

    private void recoveryFailed(@Nullable String reason) {
        if (!Objects.equals(reason, recoveryFailure)) {
            recoveryFailure = reason;
            notifyListeners();
        }
    }

    private void notifyListeners() {
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
