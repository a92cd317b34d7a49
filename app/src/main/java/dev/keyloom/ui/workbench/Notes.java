package dev.keyloom.ui.workbench;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.ui.kit.Ui;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The lines of an import or export report. */
public final class Notes {
    private Notes() {}

    public static Node row(Note note) {
        VBox text = Ui.growing(new VBox(Ui.paragraph(note.summary())));
        if (!note.places().isEmpty()) {
            text.getChildren().add(Ui.paragraph(Ui.oneLine(note.where()), "muted", "small"));
        }
        HBox row = Ui.row("finding", Ui.label(note.kind().label(), "note-kind"), text);
        row.setAlignment(Pos.TOP_LEFT);
        return row;
    }
}
