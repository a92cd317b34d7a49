package dev.keyloom.ui.workbench;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.Key;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Session;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What DynamoDB would refuse in the model, and the import report until it is dismissed. It hides when it has neither. */
final class FindingsPanel extends VBox {
    private static final int MAX_PROBLEMS_LISTED = 50;
    private static final int MAX_SUBJECT_LENGTH = 36;
    private static final double MAX_HEIGHT = 170;

    private final Session session;
    private final VBox findings = Ui.column("finding-list");
    private final VBox report = Ui.named(Ui.column("finding-list"), "import-report", "Import report");
    private List<Problem> listed = List.of();

    FindingsPanel(Session session) {
        this.session = session;
        Ui.named(Ui.styled(this, "findings"), "findings", "Findings");
        VBox content = Ui.column("findings-content", findings, report);
        ScrollPane scroller = Ui.scrolling(content);
        // Left alone, a scroll pane measures its content without the wrapping.
        scroller.prefViewportHeightProperty().bind(content.heightProperty());
        scroller.setMaxHeight(MAX_HEIGHT);
        getChildren().add(scroller);
        setMinHeight(USE_PREF_SIZE);
        List<Note> notes = session.workspace().importReport();
        report.getChildren()
                .add(Ui.row(
                        "heading-row",
                        Ui.heading("Import report"),
                        Ui.spacer(),
                        Ui.link("Dismiss", () -> showReport(false))));
        notes.forEach(note -> report.getChildren().add(Notes.row(note)));
        Ui.show(findings, false);
        session.sample().subscribe(sample -> showProblems(sample.problems()));
        showReport(!notes.isEmpty());
    }

    void showReport(boolean shown) {
        Ui.show(report, shown);
        Ui.show(this, shown || findings.isVisible());
    }

    void toggleReport() {
        showReport(!report.isVisible());
    }

    private void showProblems(List<Problem> problems) {
        if (problems.equals(listed)) {
            return;
        }
        listed = problems;
        findings.getChildren().setAll(Ui.row("heading-row", Ui.heading("Findings")));
        problems.stream().limit(MAX_PROBLEMS_LISTED).map(this::row).forEach(findings.getChildren()::add);
        if (problems.size() > MAX_PROBLEMS_LISTED) {
            findings.getChildren()
                    .add(Ui.label("and " + Wording.number(problems.size() - MAX_PROBLEMS_LISTED) + " more", "muted"));
        }
        Ui.show(findings, !problems.isEmpty());
        showReport(report.isVisible());
    }

    private Node row(Problem problem) {
        Source source = problem.source();
        Item item = problem.item();
        Key key = session.sample()
                .get()
                .model()
                .table(source.table())
                .orElseThrow()
                .key();
        Label subject = Ui.label(Ui.oneLine(problem.subject(key), MAX_SUBJECT_LENGTH), "strong");
        Address address = item == null ? new Address.OfSource(source) : new Address.OfItem(source.table(), item);
        HBox row = Ui.row(
                "finding",
                Ui.styled(Ui.icon(Feather.ALERT_CIRCLE), "danger"),
                Ui.unshrinkable(subject),
                Ui.growing(Ui.paragraph("is not loaded. " + problem.reason())),
                Ui.link("Show", () -> session.select(address)));
        if (item != null) {
            row.getChildren()
                    .add(Ui.link(
                            "Delete",
                            () -> session.attempt(
                                    () -> new Edits(session).deleteItems(source.table(), List.of(item)))));
        }
        return row;
    }
}
