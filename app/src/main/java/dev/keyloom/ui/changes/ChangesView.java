package dev.keyloom.ui.changes;

import dev.keyloom.model.Wording;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The Changes view: its toolbar, and the feed or the reshaping. */
public final class ChangesView extends VBox {
    /** What it shows. */
    public enum Part {
        FEED,
        RESHAPE
    }

    private final ObjectProperty<Part> part;

    public ChangesView(Session session) {
        part = new SimpleObjectProperty<>(Handlers.anyIn(session.model()) ? Part.FEED : Part.RESHAPE);
        var feed = new FeedPane(session);
        var reshape = new ReshapePane(session);
        Segments<Part> parts = Ui.named(
                Segments.of(List.of(Part.values()), each -> Wording.capitalised(Wording.word(each)), part),
                "changes-parts",
                "Feed or reshape");
        HBox toolbar = Ui.row("toolbar", parts, Ui.spacer());
        getChildren().addAll(toolbar, Ui.spacer());
        part.subscribe(chosen -> {
            toolbar.getChildren().set(1, Ui.growing(chosen == Part.FEED ? feed.tools() : reshape.tools()));
            getChildren().set(1, Ui.growing(chosen == Part.FEED ? feed : reshape));
        });
        setMinHeight(120);
    }

    public void show(Part chosen) {
        part.set(chosen);
    }

    public void focus() {
        applyCss();
        lookupAll(".toggle-button").stream()
                .filter(button -> ((ToggleButton) button).isSelected())
                .findFirst()
                .ifPresent(Node::requestFocus);
    }
}
