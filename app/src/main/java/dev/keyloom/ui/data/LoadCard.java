package dev.keyloom.ui.data;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.keyloom.exchange.data.Column;
import dev.keyloom.exchange.data.Destination;
import dev.keyloom.exchange.data.Load;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Chooser;
import dev.keyloom.ui.kit.Editing;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Asks where files go and what their columns become, and says how the load went. */
public final class LoadCard extends VBox {
    private static final int MOST_COLUMNS = 200;

    private final LoadViewModel model;
    private final Runnable close;
    private final Chooser<Integer> file = Ui.named(new Chooser<>(this::labelOf, this::turnTo), "load-file", "File");
    private final Chooser<Destination> destination =
            Ui.unshrinkable(Ui.named(new Chooser<>(Destination::label, this::send), "load-destination", "Destination"));
    private final Label others = Ui.named(Ui.paragraph("", "muted", "small"), "load-plan", "Where each file goes");
    private final GridPane columns = Ui.named(Ui.grid("load-columns", 24, 38, 38), "load-columns", "Columns");
    private final Label headline = Ui.named(Ui.paragraph("", "refusal"), "load-report", "Report");
    private final TextArea badRows = Ui.named(Ui.styled(new TextArea(), "mono"), "bad-rows", "Bad rows");
    private final Busy busy = new Busy();
    private final Button load;
    private final Button cancel;
    private List<?> drawn = List.of();
    private int current;

    public LoadCard(LoadViewModel model, Runnable close) {
        this.model = model;
        this.close = close;
        load = Ui.named(Ui.button("Load", this::load, Styles.ACCENT), "confirm-load", "Load");
        cancel = Ui.named(Ui.button("Cancel", close), "cancel-load", "Cancel");
        CheckBox skip = option("skip-bad-rows", "Skip bad rows", model.skipsBadRows());
        CheckBox replace = option("replace-items", "Replace the items that are there", model.replaces());
        Ui.show(replace, !model.goesToSandbox());
        badRows.setEditable(false);
        badRows.setPrefRowCount(5);
        HBox choice = Ui.row("actions", file, Ui.unshrinkable(Ui.label("goes to", "muted")), destination);
        Stream.of(choice, columns, skip, replace)
                .forEach(part -> part.disableProperty().bind(model.work().isNotEmpty()));
        Ui.named(Ui.styled(this, "card", "question", "load-card"), "load", "Load data");
        setAccessibleRole(AccessibleRole.DIALOG);
        getChildren()
                .addAll(
                        Ui.label(model.goesToSandbox() ? "Load into the sandbox" : "Load into the sample", "title"),
                        choice,
                        others,
                        Ui.styled(Ui.scrolling(columns), "load-scroller"),
                        headline,
                        badRows,
                        Ui.row("switches", skip, replace, Ui.spacer(), busy, Ui.row("actions", cancel, load)));
        model.entries().subscribe(this::refresh);
        Changes.listen(this::refresh, model.work(), model.report());
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) {
                model.cancel();
            }
        });
        refresh();
    }

    public Node firstControl() {
        return cancel;
    }

    private void load() {
        if (Editing.finishIn(getScene())) {
            cancel.requestFocus();
            model.load();
        }
    }

    private void send(Destination chosen) {
        model.send(current, chosen);
    }

    private void turnTo(int number) {
        current = number;
        refresh();
    }

    private String labelOf(int number) {
        return String.valueOf(model.entries().get(number).file().getFileName());
    }

    private void refresh() {
        LoadViewModel.Report report = model.report().get();
        if (report.isDone() && report.badRows().isEmpty()) {
            if (getScene() != null) {
                close.run();
            }
            return;
        }
        boolean becomesReady = load.isDisabled() && model.canLoad() && drawn.isEmpty();
        load.setDisable(!model.canLoad());
        Ui.show(load, !report.isDone());
        cancel.setText(report.isDone() ? "Close" : "Cancel");
        if (model.work().get().isEmpty()) {
            busy.stop();
        } else {
            busy.start(model.work().get());
        }
        List<LoadViewModel.Entry> entries = model.entries();
        Ui.say(
                headline,
                Stream.concat(entries.stream().map(LoadViewModel.Entry::fault), Stream.of(report.headline()))
                        .filter(text -> !text.isEmpty())
                        .collect(joining("\n")));
        badRows.setText(String.join("\n", report.badRows()));
        Ui.show(badRows, !report.badRows().isEmpty());
        Ui.say(
                others,
                entries.size() < 2
                        ? ""
                        : entries.stream()
                                .map(entry -> entry.file().getFileName() + " → "
                                        + entry.destination().name())
                                .collect(joining(",  ")));
        if (!entries.isEmpty()) {
            file.show(IntStream.range(0, entries.size()).boxed().toList(), current);
            destination.show(model.destinations(), entries.get(current).destination());
            showColumns(entries.get(current));
        }
        if (becomesReady) {
            load.requestFocus();
        }
    }

    /** The fields stay while only their texts change, and keep the keyboard. */
    private void showColumns(LoadViewModel.Entry entry) {
        List<Column> all = entry.load().map(Load::columns).orElse(List.of());
        if (drawn.equals(List.of(current, entry.destination()))) {
            return;
        }
        drawn = List.of(current, entry.destination());
        columns.getChildren().clear();
        columns.addRow(0, Ui.heading("Column"), Ui.heading("Example"), Ui.heading("Becomes"));
        for (int i = 0; i < Math.min(all.size(), MOST_COLUMNS); i++) {
            int number = current;
            int position = i;
            Column column = all.get(i);
            Field becomes = Field.line("column-" + i, column.heading(), text -> model.map(number, position, text))
                    .prompting("left out");
            becomes.reset(column.text());
            columns.addRow(
                    i + 1,
                    Ui.label(Ui.oneLine(column.heading())),
                    Ui.label(Ui.oneLine(column.example()), "mono", "muted"),
                    Ui.styled(becomes, "mono", "entry"));
        }
    }

    private static CheckBox option(String id, String label, BooleanProperty on) {
        CheckBox box = Ui.unshrinkable(Ui.named(new CheckBox(label), id, label));
        box.selectedProperty().bindBidirectional(on);
        return box;
    }
}
