package dev.keyloom.ui.playground;

import dev.keyloom.model.Wording;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.form.FieldException;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.kordamp.ikonli.feather.Feather;

/** What came back: the figures, and the items as a grid or as JSON. While a statement is wrong, the last ones dim. */
final class ResultView extends VBox {
    private static final Pattern JSON_TOKEN = Pattern.compile(
            "(?<name>\"(?:[^\"\\\\]|\\\\.)*+\"(?=:))|(?<string>\"(?:[^\"\\\\]|\\\\.)*+\")|(?<number>-?\\d[\\d.]*|true|false|null)");

    /** How the items are shown. */
    private enum Shape {
        GRID,
        JSON
    }

    private final Session session;
    private final PlaygroundViewModel model;
    private final ObjectProperty<Shape> shape = new SimpleObjectProperty<>(Shape.GRID);
    private final HBox figures = Ui.named(Ui.row("figures"), "figures", "Figures of the run");
    private final Label placeholder = Ui.paragraph("", "muted");
    private final CodeArea json = Ui.named(new CodeArea(), "result-json", "Results as JSON");
    private final ResultGrid grid;
    private final StackPane items;

    ResultView(Session session, PlaygroundViewModel model) {
        this.session = session;
        this.model = model;
        grid = new ResultGrid(model::selectRow);
        grid.setPlaceholder(placeholder);
        json.setEditable(false);
        var jsonPane = Ui.styled(new VirtualizedScrollPane<>(json), "json-pane");
        items = Ui.growing(Ui.styled(new StackPane(grid, jsonPane), "result-items"));
        items.setMinHeight(0);
        Segments<Shape> shapes =
                Segments.of(List.of(Shape.values()), each -> each == Shape.GRID ? "Grid" : "JSON", shape);
        getChildren().addAll(Ui.row("toolbar", shapes, Ui.growing(figures)), items);
        shape.subscribe(chosen -> {
            grid.setVisible(chosen == Shape.GRID);
            jsonPane.setVisible(chosen == Shape.JSON);
            showJson();
        });
        model.result().subscribe(this::show);
    }

    private void show(Result result) {
        items.setOpacity(result instanceof Result.Refused ? 0.4 : 1);
        switch (result) {
            case Result.Nothing _ ->
                showNoItems("Type a statement above. Ctrl+Space suggests %ss, attributes and keys."
                        .formatted(session.model().target().table()));
            case Result.Ready _ -> {
                boolean isRemote = session.shown().get().isRemote();
                showNoItems(
                        isRemote
                                ? "Run sends it to the service, where it is paid for."
                                : session.shown().get().isLive()
                                        ? "Run it to change the sandbox. That cannot be undone."
                                        : "Run it to change the sample. Undo takes it back.");
                figures.getChildren().add(Ui.label(isRemote ? "It waits for Run" : "A write waits for Run", "muted"));
            }
            case Result.Refused refused -> {
                String prefix = refused.field() instanceof FieldException field
                                && model.form().get().call().hasManyActions()
                        ? "Action " + (field.action() + 1) + ": "
                        : "";
                Label message = Ui.named(
                        Ui.paragraph(prefix + Ui.oneLine(refused.message()), "refusal"),
                        "statement-refusal",
                        refused.message());
                message.setGraphic(Ui.icon(Feather.ALERT_CIRCLE));
                figures.getChildren().setAll(message);
                placeholder.setText("");
            }
            case Result.Ran ran -> {
                grid.show(ran.columns(), ran.outcome().items(), ran.colours());
                placeholder.setText(
                        ran.operation().isWrite()
                                ? "Written. It returns no item."
                                : ran.outcome().items().isEmpty()
                                        ? "No item matches."
                                        : "The items have none of these attributes.");
                showFigures(ran);
            }
        }
        showJson();
    }

    private void showNoItems(String advice) {
        grid.show(List.of(), List.of(), List.of());
        placeholder.setText(advice);
        figures.getChildren().clear();
    }

    /** A put or a delete answers with the item that it replaced. */
    private static boolean showsOldItem(Outcome outcome) {
        return outcome.written().stream()
                .anyMatch(change -> change.changesAnything()
                        && change.before() != null
                        && outcome.items().contains(change.before()));
    }

    private void showFigures(Result.Ran ran) {
        Trace trace = ran.outcome().trace();
        List<Node> shown = figures.getChildren();
        shown.clear();
        if (ran.operation().isWrite()) {
            long changed = ran.outcome().changedCount();
            shown.add(figure(Wording.count(changed, "item") + " changed"));
            shown.add(figure(trace.cost().text()));
            if (showsOldItem(ran.outcome())) {
                shown.add(Ui.label("Beneath is the item as it was", "muted"));
            }
            if (changed > 0 && !session.shown().get().isLive()) {
                shown.addAll(List.of(Ui.spacer(), Ui.link("Undo", session::undo)));
            }
            return;
        }
        shown.add(figure(Wording.number(trace.returned()) + " returned"));
        shown.add(Ui.styled(
                figure(Wording.number(trace.read()) + " read"),
                trace.visits().stream().anyMatch(visit -> !visit.returned()) ? "wasteful" : "exact"));
        shown.add(Ui.styled(figure(trace.partitionsText(session.model())), trace.fansOut() ? "wasteful" : "exact"));
        shown.add(figure(trace.cost().text()));
        if (ran.outcome().next() != null) {
            shown.addAll(
                    List.of(Ui.spacer(), Ui.link("Read page " + (ran.outcome().pages() + 1), model::readNextPage)));
        }
    }

    /** A number and its unit, with the number in bold. */
    private static Node figure(String text) {
        int space = text.indexOf(' ');
        return Ui.unshrinkable(
                Ui.row("figure", Ui.label(text.substring(0, space), "strong"), Ui.label(text.substring(space + 1))));
    }

    private void showJson() {
        Result result = model.result().get();
        if (shape.get() != Shape.JSON || result instanceof Result.Refused) {
            return;
        }
        String text = result instanceof Result.Ran ran ? ran.json() : "";
        var spans = new StyleSpansBuilder<Collection<String>>();
        int end = 0;
        for (Matcher token = JSON_TOKEN.matcher(text); token.find(); end = token.end()) {
            String style = token.start("name") >= 0 ? "keyword" : token.start("string") >= 0 ? "string" : "number";
            spans.add(List.of(), token.start() - end).add(List.of(style), token.end() - token.start());
        }
        json.replaceText(text);
        json.setStyleSpans(0, spans.add(List.of(), text.length() - end).create());
        json.moveTo(0);
        json.showParagraphAtTop(0);
    }
}
