package dev.keyloom.ui.chart;

import java.util.List;
import java.util.function.Consumer;

/** One cell while it is being typed in. */
public interface CellEdit {
    /** Text to put in place of a stretch of what is typed, and anything else that choosing it does. */
    record Completion(String label, String detail, int start, int end, String text, Runnable alongside) {}

    /** What to show beneath the cell: completions, and what the text comes to as it stands. */
    record Hints(List<Completion> completions, String outcome, String reach, boolean isFault) {
        public static final Hints NONE = new Hints(List.of(), "", "", false);
    }

    /** The text that it starts with. */
    String text();

    /** Takes the text, or throws the reason why not. */
    void commit(String text);

    /** Hears of each change, for a cell that shows its effect at once. */
    default void typed(String text) {}

    /** Takes back whatever {@link #typed} did. */
    default void cancel() {}

    default Hints hints(String text, int caret) {
        return Hints.NONE;
    }

    static CellEdit of(String text, Consumer<String> commit) {
        return new CellEdit() {
            @Override
            public String text() {
                return text;
            }

            @Override
            public void commit(String changed) {
                commit.accept(changed.strip());
            }
        };
    }
}
