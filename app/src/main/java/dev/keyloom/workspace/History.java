package dev.keyloom.workspace;

import dev.keyloom.model.Model;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The model, with its earlier and undone values. They share all that an edit did not touch. */
final class History {
    private static final int MAX_STEPS = 500;

    /** A value of the model, and the name of the edit between it and its neighbour. */
    private record Step(String edit, Model model) {}

    private final Deque<Step> past = new ArrayDeque<>();
    private final Deque<Step> future = new ArrayDeque<>();
    private Model current;

    History(Model first) {
        current = first;
    }

    Model current() {
        return current;
    }

    void push(String edit, Model next) {
        past.push(new Step(edit, current));
        if (past.size() > MAX_STEPS) {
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
        if (from.poll() instanceof Step step) {
            to.push(new Step(step.edit(), current));
            current = step.model();
        }
    }
}
