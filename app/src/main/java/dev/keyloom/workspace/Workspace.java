package dev.keyloom.workspace;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.Model;
import dev.keyloom.run.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One open model: its edits, and the sample and the review that follow them. It belongs to the UI thread, and listeners hear of what is worked out elsewhere. */
public final class Workspace {
    private final History history;
    private final WorkspaceFile file;
    private final Latest loading;
    private final Latest reviewing;
    private final Latest proving;
    private final List<Runnable> listeners = new ArrayList<>();
    private final List<Runnable> whenLoaded = new ArrayList<>();

    private Sample sample;
    private Review review;

    /** Loads the model's sample, so call it off the UI thread. */
    public Workspace(Opened opened, Recovery recovery, Threads threads) {

        this.history = new History(opened.model());

        this.loading = new Latest(threads);
        this.reviewing = new Latest(threads);
        this.proving = new Latest(threads);
        this.sample = Sample.of(opened.model());
        this.review = Review.of(sample);

        this.file = new WorkspaceFile(opened, recovery.newSlot(), threads, this);
    }

    public Model model() {
        return history.current();
    }

    public WorkspaceFile file() {
        return file;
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

    /** Gives up any unsaved edits. */
    public void close() {

        loading.cancel();
        reviewing.cancel();
        proving.cancel();
        listeners.clear();
        file.close();
    }

    private void modelChanged() {
        Sample base = sample;
        Model model = model();
        proving.cancel();
        loading.ask(() -> base.updatedTo(model), this::loaded, this::loadFailed);
        file.changed();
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
        file.changed();
        loaded(sample);
        Threads.unexpected(failure);
    }

    void notifyListeners() {
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
