package dev.keyloom.ui.workbench;

import dev.keyloom.check.Review;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.session.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The findings, and the import report until it is dismissed. It hides when it has neither. */
final class FindingsPanel extends VBox {
    private static final int MAX_LISTED = 25;
    private static final double MAX_HEIGHT = 170;
    private static final double MAX_TALL_HEIGHT = 320;
    private static final double MAX_DOCKED_HEIGHT = 114;

    private final Session session;
    private final VBox findings = Ui.column("finding-list");
    private final VBox report = Ui.named(Ui.column("finding-list"), "import-report", "Import report");
    private final HBox heading = Ui.row("finding-actions", Ui.heading("Findings"));
    private final BooleanProperty isTall = new SimpleBooleanProperty();
    private final BooleanProperty isFolded = new SimpleBooleanProperty();
    private final Label more = Ui.label("", "muted");
    private List<FindingRow> rows = List.of();

    FindingsPanel(Session session) {
        this.session = session;
        Ui.named(Ui.styled(this, "findings"), "findings", "Findings");
        VBox content = Ui.column("findings-content", findings, report);
        ScrollPane scroller = Ui.scrolling(content);
        // Left alone, a scroll pane measures its content without the wrapping. Told during a layout, it would not
        // resize.
        content.heightProperty()
                .subscribe((_, _) ->
                        session.threads().ui().execute(() -> scroller.setPrefViewportHeight(content.getHeight())));
        scroller.maxHeightProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> isTall.get()
                                ? MAX_TALL_HEIGHT
                                : session.navigation().view().get() == View.PARTITIONS ? MAX_HEIGHT : MAX_DOCKED_HEIGHT,
                        isTall,
                        session.navigation().view()));
        Button resize = Ui.named(
                Ui.link("", () -> isTall.set(!isTall.get())),
                "findings-size",
                "Make the list of findings taller or lower");
        resize.textProperty().bind(isTall.map(tall -> tall ? "Less" : "More"));
        resize.visibleProperty()
                .bind(isFolded.not()
                        .and(isTall.or(content.heightProperty().greaterThan(scroller.maxHeightProperty()))));
        Button fold = Ui.named(
                Ui.link("", () -> isFolded.set(!isFolded.get())), "findings-fold", "Hide or list the findings");
        fold.textProperty().bind(isFolded.map(folded -> folded ? "List them" : "Hide"));
        heading.getChildren().addAll(Ui.styled(fold, "quiet", "small"), Ui.styled(resize, "quiet", "small"));
        findings.getChildren().add(heading);
        getChildren().add(scroller);
        setMinHeight(USE_PREF_SIZE);
        List<Note> notes = session.workspace().file().importReport();
        report.getChildren()
                .add(Ui.row(
                        "heading-row",
                        Ui.heading("Import report"),
                        Ui.spacer(),
                        Ui.link("Dismiss", () -> showReport(false))));
        notes.forEach(note -> report.getChildren().add(Notes.row(note)));
        Ui.show(findings, false);
        Changes.listen(
                this::refresh,
                session.review(),
                session.mending().previews(),
                session.mending().listsAll(),
                isFolded);
        session.mending().listsAll().subscribe((_, _) -> isFolded.set(false));
        refresh();
        showReport(!notes.isEmpty());
    }

    void showReport(boolean shown) {
        Ui.show(report, shown);
        Ui.show(this, shown || findings.isVisible());
    }

    void toggleReport() {
        showReport(!report.isVisible());
    }

    /** Gives the keyboard to the first thing that can be done about a finding. */
    void focus() {
        isFolded.set(false);
        applyCss();
        findings.lookupAll(".finding .button").stream()
                .filter(button -> button.getParent().isVisible())
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    private void refresh() {
        Review review = session.review().get();
        List<Finding> all = session.mending().listsAll().get()
                ? Stream.concat(review.open().stream(), review.waived().stream())
                        .toList()
                : review.findings();
        var unused = new ArrayList<>(rows);
        rows = all.stream()
                .limit(MAX_LISTED)
                .map(finding -> rowFor(finding, FindingRow.Looks.of(finding, review), unused))
                .toList();
        Ui.say(
                more,
                all.size() > MAX_LISTED
                        ? "and " + Wording.number(all.size() - MAX_LISTED) + " more, which keyloom check lists"
                        : "");
        List<Node> nodes = isFolded.get()
                ? List.of()
                : Stream.of(rows, List.of(more)).<Node>flatMap(List::stream).toList();
        if (!nodes.equals(findings.getChildren().stream().skip(1).toList())) {
            boolean hadKeyboard = findings.isFocusWithin();
            // The heading stays, and keeps the keyboard.
            findings.getChildren().remove(1, findings.getChildren().size());
            findings.getChildren().addAll(nodes);
            // Otherwise the keyboard jumps to the toolbar when its row goes.
            if (hadKeyboard && !findings.isFocusWithin()) {
                focus();
            }
        }
        Ui.show(findings, !all.isEmpty());
        showReport(report.isVisible());
    }

    /** A row that reads the same is used again, and so keeps the keyboard and what is being typed. */
    private FindingRow rowFor(Finding finding, FindingRow.Looks looks, List<FindingRow> unused) {
        Optional<FindingRow> same =
                unused.stream().filter(row -> row.looks().equals(looks)).findFirst();
        same.ifPresent(row -> {
            unused.remove(row);
            row.follow(finding);
        });
        return same.orElseGet(() -> new FindingRow(session, finding, looks));
    }
}
