package dev.keyloom.ui.scale;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Scale view: its toolbar, and the part that is chosen. */
public final class ScaleView extends VBox {
    private final Segments<Scaling.Part> parts;

    public ScaleView(Session session) {
        Scaling scaling = session.scaling();
        var panes = new EnumMap<Scaling.Part, Node>(Scaling.Part.class);
        parts = Ui.named(
                Segments.of(
                        List.of(Scaling.Part.values()),
                        part -> Wording.capitalised(Wording.word(part)),
                        scaling.part()),
                "scale-parts",
                "Part of Scale");
        getChildren()
                .addAll(
                        Ui.row(
                                "toolbar",
                                parts,
                                Ui.spacer(),
                                Ui.named(
                                        Ui.button(
                                                Feather.DATABASE,
                                                "Generate data…",
                                                () -> scaling.wish().set(Optional.of(Scaling.Wish.GENERATE))),
                                        "generate",
                                        "Generate data")),
                        Ui.spacer());
        scaling.part()
                .subscribe(chosen -> getChildren()
                        .set(
                                1,
                                panes.computeIfAbsent(
                                        chosen,
                                        part -> scrolling(
                                                switch (part) {
                                                    case FORECAST -> new ForecastPane(session);
                                                    case INPUTS -> new InputsPane(session);
                                                    case EXPERIMENTS -> new ExperimentsPane(session);
                                                    case COMPARE -> new ComparePane(session);
                                                }))));
        setMinHeight(120);
    }

    public void focus() {
        parts.getButtons().stream().filter(ToggleButton::isSelected).findFirst().ifPresent(Node::requestFocus);
    }

    private static Node scrolling(ScalePane pane) {
        ScrollPane scroller = Ui.growing(Ui.scrolling(pane));
        scroller.setMinHeight(0);
        return scroller;
    }
}
