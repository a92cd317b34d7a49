package dev.keyloom.exchange;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.Model;
import java.util.List;

/** A model that was just read, with the import report if it was converted. */
public record Opened(Model model, Origin origin, List<Note> report) {
    public static Opened unsaved(Model model) {
        return new Opened(model, new Origin.Unsaved(), List.of());
    }
}
