package dev.keyloom.workspace;

import dev.keyloom.model.Model;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The model, with its earlier and undone values. They share their items, but each may have its own list of them. */
final class History {
    private static final int MAX_STEPS = 500;

    /** About 100 MB of lists, which only a sample of over 50,000 items reaches. */
    private static final long MAX_ITEM_REFERENCES = 25_000_000;

    /** A value of the model, and the name of the edit between it and its neighbour. */
    private record Step(String edit, Model model) {}

    private final Deque<Step> past = new ArrayDeque<>();
    private final Deque<Step> future = new ArrayDeque<>();
    private Model current;

    /** What made the last step, if it may go on changing it. */
    private @Nullable Object gesture;

    private List<Step> futureBeforeGesture = List.of();

    History(Model first) {
        current = first;
    }

    Model current() {
        return current;
    }

    /** Makes all that one gesture does a single step, and no step at all if it ends where it began. */
    void revise(String edit, Object by, Model next) {
        if (!by.equals(gesture) || past.isEmpty()) {
            futureBeforeGesture = List.copyOf(future);
            push(edit, next);
            gesture = by;
        } else if (past.getFirst().model().equals(next)) {
            abandon(by);
        } else {
            current = next;
        }
    }

    /** Takes back the last step without a trace, if this gesture made it. */
    void abandon(Object by) {
        if (by.equals(gesture) && past.poll() instanceof Step step) {
            current = step.model();
            future.addAll(futureBeforeGesture);
            gesture = null;
        }
    }

    /** Makes another value the outcome of the last step. */
    void amend(Model next) {
        gesture = null;
        current = next;
    }

    void push(String edit, Model next) {
        gesture = null;
        past.push(new Step(edit, current));
        long items = next.itemCount();
        while (past.size() > Math.min(MAX_STEPS, MAX_ITEM_REFERENCES / (items + 1))) {
            past.removeLast();
        }
        future.clear();
        current = next;
    }

    Optional<String> undoable() {
        return Optional.ofNullable(past.peek()).map(Step::edit);
    }

    Optional<String> redoable() {
        return Optional.ofNullable(future.peek()).map(Step::edit);
    }

    void undo() {
        move(past, future);
    }

    void redo() {
        move(future, past);
    }

    private void move(Deque<Step> from, Deque<Step> to) {
        gesture = null;
        if (from.poll() instanceof Step step) {
            to.push(new Step(step.edit(), current));
            current = step.model();
        }
    }
}
