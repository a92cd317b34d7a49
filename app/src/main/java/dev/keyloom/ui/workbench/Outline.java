package dev.keyloom.ui.workbench;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.Wording;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Profile;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The tables with their indexes, and the kinds of item in the table that is shown. */
final class Outline extends ScrollPane {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    /** What one line shows. While these stay equal, the lines keep their nodes, and with them the keyboard. */
    private record Line(Source source, long items, boolean refused) {}

    private final Session session;
    private final VBox tables = new VBox();
    private final VBox kinds = new VBox();
    private final Label kindsHeading = Ui.heading("Kinds of item");
    private List<Line> lines = List.of();
    private List<Profile.Kind> kindsShown = List.of();

    Outline(Session session, Runnable addTable) {
        this.session = session;
        Ui.named(Ui.styled(this, "outline"), "outline", "Outline");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        Button add = Ui.named(Ui.iconButton(Feather.PLUS, "Add a table", addTable), "add-table", "Add a table");
        setContent(Ui.column(
                "outline-content",
                Ui.row("heading-row", Ui.heading("Tables"), Ui.spacer(), add),
                tables,
                Ui.row("heading-row", kindsHeading),
                kinds));
        Changes.listen(this::refresh, session.revision(), session.source());
        refresh();
    }

    private void refresh() {
        Sample sample = session.sample().get();
        List<Line> wanted = sample.model().sources().stream()
                .map(source -> new Line(source, sample.sizeOf(source).items(), !sample.has(source)))
                .toList();
        if (!wanted.equals(lines)) {
            lines = wanted;
            tables.getChildren().setAll(wanted.stream().map(this::entry).toList());
        }
        for (int i = 0; i < lines.size(); i++) {
            tables.getChildren()
                    .get(i)
                    .pseudoClassStateChanged(
                            CURRENT,
                            session.source()
                                    .get()
                                    .equals(Optional.of(lines.get(i).source())));
        }
        List<Profile.Kind> present =
                shownTable().map(table -> table.profile().kinds()).orElse(List.of());
        if (!present.equals(kindsShown)) {
            kindsShown = present;
            kinds.getChildren().setAll(present.stream().map(this::entry).toList());
        }
        Ui.show(kindsHeading, !present.isEmpty());
    }

    private Optional<LoadedTable> shownTable() {
        return session.source().get().flatMap(source -> session.sample().get().table(source.table()));
    }

    private Button entry(Line line) {
        Source source = line.source();
        Node icon = Ui.icon(source.index() == null ? Feather.GRID : Feather.CORNER_DOWN_RIGHT);
        Node detail = line.refused()
                ? Ui.styled(Ui.icon(Feather.ALERT_CIRCLE), "danger")
                : Ui.unshrinkable(Ui.label(Wording.number(line.items()), "count"));
        Button entry = entry(icon, requireNonNullElse(source.index(), source.table()), detail, () -> {
            if (session.model().sources().contains(source)) {
                session.select(new Address.OfSource(source));
            }
        });
        return Ui.styled(entry, source.index() == null ? "table-entry" : "index-entry");
    }

    /** A kind leads to its first item. */
    private Button entry(Profile.Kind kind) {
        return entry(
                Ui.styled(new Region(), "swatch", Look.kindClass(kind.number())),
                kind.name(),
                new Region(),
                () -> shownTable()
                        .ifPresent(table -> table.profile()
                                .exampleOf(kind)
                                .ifPresent(item -> session.select(
                                        new Address.OfItem(table.table().name(), item)))));
    }

    private Button entry(Node icon, String name, Node detail, Runnable action) {
        Button entry = Ui.button("", action, "outline-entry");
        HBox content = Ui.row("entry-content", icon, Ui.label(name), Ui.spacer(), detail);
        content.prefWidthProperty().bind(entry.widthProperty().subtract(26));
        entry.setGraphic(content);
        entry.setAccessibleText(name);
        entry.setTooltip(new Tooltip(name));
        entry.setMinWidth(0);
        entry.setPrefWidth(0);
        entry.setMaxWidth(Double.MAX_VALUE);
        return entry;
    }
}
