package dev.keyloom.ui.scale;

import dev.keyloom.forecast.Contrast;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Latest;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The design beside another version of it. */
final class ComparePane extends ScalePane {
    private final Latest comparing;
    private final VBox rows = Ui.column("stacked");
    private final Button saved;

    ComparePane(Session session) {
        super(session, session.scaling().baseline(), session.revision());
        comparing = new Latest(session.threads());
        ObjectProperty<Optional<Scaling.Baseline>> baseline = session.scaling().baseline();
        saved = Ui.named(
                Ui.button("Saved version", () -> baseline.set(Optional.empty())),
                "compare-saved",
                "Compare with the saved version");
        VBox card = Cards.card(
                "compare-card",
                "Side by side",
                "forecast",
                Ui.named(
                        Ui.button(
                                Feather.MAP_PIN,
                                "Pin this design",
                                () -> baseline.set(Optional.of(new Scaling.Baseline("Pinned", session.model())))),
                        "compare-pin",
                        "Pin this design"),
                saved,
                Ui.named(
                        Ui.button(
                                "Another file…",
                                () -> session.scaling().wish().set(Optional.of(Scaling.Wish.COMPARE_WITH_FILE))),
                        "compare-file",
                        "Compare with another file"));
        card.getChildren().add(rows);
        getChildren().add(card);
    }

    @Override
    void refresh() {
        Forecast now = forecast();
        Scaling.Baseline other = session.scaling()
                .baseline()
                .get()
                .orElseGet(() ->
                        new Scaling.Baseline("Saved", session.workspace().file().lastSaved()));
        comparing.ask(
                () -> Contrast.between(Forecast.of(other.model()), now), contrasts -> show(other.name(), contrasts));
    }

    private void show(String other, List<Contrast> contrasts) {
        GridPane table = Cards.table(3, 34, 33, 33);
        Cards.addHeadings(table, "", other, "Now");
        for (Contrast row : contrasts) {
            Label now = Ui.label(row.second(), !row.differs() ? "muted" : row.change() < 0 ? "good" : "plain");
            now.setGraphic(
                    row.change() == 0 ? null : Ui.icon(row.change() < 0 ? Feather.ARROW_DOWN : Feather.ARROW_UP));
            Cards.addRow(
                    table,
                    Ui.label(row.figure(), row.differs() ? "strong" : "muted"),
                    Ui.label(row.first(), row.differs() ? "plain" : "muted"),
                    now);
        }
        Cards.refill(
                rows,
                table,
                Ui.paragraph(
                        contrasts.stream().anyMatch(Contrast::differs)
                                ? "Each pattern shows its cost a call, and a month."
                                : "The two are alike. Edit the design, and what changes stands out here.",
                        "muted",
                        "small"));
    }
}
