package dev.keyloom.ui.workbench;

import static java.util.stream.Collectors.joining;

import dev.keyloom.check.Review;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.exchange.Origin;
import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The size of the sample, its examples, findings and monthly cost, the latest notice, and whether the model is saved. */
final class StatusBar extends HBox {
    private static final Duration NOTICE_TIME = Duration.seconds(10);

    private enum Standing {
        GOOD("good", Feather.CHECK),
        DOUBTFUL("caution", Feather.ALERT_TRIANGLE),
        BAD("refusal", Feather.ALERT_CIRCLE);

        private final String styleClass;
        private final Feather icon;

        Standing(String styleClass, Feather icon) {
            this.styleClass = styleClass;
            this.icon = icon;
        }
    }

    private final Session session;
    private final Label items = Ui.unshrinkable(Ui.named(Ui.label(""), "status-items", "Items"));
    private final Label examples = Ui.unshrinkable(Ui.named(Ui.label(""), "status-examples", "Examples"));
    private final Label findings = Ui.unshrinkable(Ui.named(Ui.label(""), "status-findings", "Findings"));
    private final Button monthly;
    private final Button aside;
    private final Label notice = Ui.named(Ui.label(""), "notice", "Notice");
    private final Label saved = Ui.named(Ui.label(""), "status-saved", "Saved state");
    private final Busy loading = new Busy();
    private final PauseTransition noticeTime = new PauseTransition(NOTICE_TIME);

    StatusBar(Session session, Runnable toggleImportReport) {
        this.session = session;
        getStyleClass().add("status-bar");
        monthly = Ui.named(
                Ui.styled(Ui.link("", () -> session.scaling().show(Scaling.Part.FORECAST)), "plain"),
                "status-monthly",
                "Monthly cost");
        aside = Ui.named(
                Ui.styled(
                        Ui.link(
                                "",
                                () -> session.mending()
                                        .listsAll()
                                        .set(!session.mending().listsAll().get())),
                        "quiet"),
                "status-aside",
                "List what is waived or not checked");
        int notes = session.workspace().file().importReport().size();
        Button report = Ui.link(Wording.count(notes, "import note"), toggleImportReport);
        Ui.show(report, notes > 0);
        Button draft =
                Ui.link("1 item not added yet", () -> session.draft().get().ifPresent(session.navigation()::select));
        Runnable showDraft = () -> Ui.show(draft, new ItemActions(session).hasUnfinished());
        Changes.listen(showDraft, session.draft(), session.revision());
        showDraft.run();
        getChildren()
                .addAll(
                        items,
                        examples,
                        findings,
                        aside,
                        monthly,
                        report,
                        draft,
                        notice,
                        Ui.spacer(),
                        loading,
                        endpoint(),
                        saved);
        session.sandboxing().work().subscribe((_, _) -> refresh());
        noticeTime.setOnFinished(_ -> session.notice().set(Session.Notice.NONE));
        session.revision().subscribe(_ -> refresh());
        session.notice().subscribe(latest -> {
            notice.setText(latest.text());
            notice.getStyleClass().setAll("label", latest.isRefusal() ? "refusal" : "notice");
            notice.setGraphic(latest.isRefusal() ? Ui.icon(Feather.ALERT_CIRCLE) : null);
            noticeTime.playFromStart();
        });
    }

    static void copyEndpoint(Session session) {
        session.serving().address().get().ifPresent(address -> {
            Clipboards.put(Clipping.ofText(address.toString()));
            session.tell("Copied " + address);
        });
    }

    private Button endpoint() {
        Button endpoint = Ui.unshrinkable(Ui.named(
                Ui.button(Feather.COPY, "", () -> copyEndpoint(session), "link"),
                "endpoint",
                "Copy the endpoint's address"));
        endpoint.setTooltip(new Tooltip("Copy the endpoint's address"));
        session.serving().address().subscribe(address -> {
            Ui.show(endpoint, address.isPresent());
            endpoint.setText(address.map(Object::toString).orElse(""));
        });
        return endpoint;
    }

    private void refresh() {
        Sample sample = session.shown().get();
        Workspace workspace = session.workspace();
        Review review = session.review().get();
        long all = review.examplesPassed() + review.examplesFailed();
        int problems = review.findings().size();
        items.setText(Wording.count(sample.itemCount(), "item") + (sample.isLive() ? " " + sample.whereabouts() : ""));
        show(
                examples,
                review.examplesFailed() == 0 ? Standing.GOOD : Standing.BAD,
                all == 0
                        ? ""
                        : Wording.number(review.examplesPassed()) + " of " + Wording.count(all, "example")
                                + (all == 1 ? " passes" : " pass"));
        show(
                findings,
                standingOf(review.findings()),
                problems == 0 ? "No findings" : Wording.count(problems, "finding"));
        aside.setText(Stream.of(
                        Map.entry(review.waived().size(), " waived"),
                        Map.entry(review.notes().size(), " not checked"))
                .filter(some -> some.getKey() > 0)
                .map(some -> Wording.number(some.getKey()) + some.getValue())
                .collect(joining(", ")));
        Ui.show(aside, !aside.getText().isEmpty());
        Ui.show(monthly, review.forecast().hasBill());
        monthly.setText((review.forecast().hasWholeBill() ? "" : "at least ")
                + Wording.dollars(review.forecast().bill().monthly()) + " a month");
        if (!session.sandboxing().work().get().isEmpty()) {
            loading.start(session.sandboxing().work().get());
        } else if (workspace.isLoading() || workspace.isReviewing()) {
            loading.start(workspace.isLoading() ? "Loading the sample" : "Running the examples");
        } else {
            loading.stop();
        }
        saved.setText(savedState(workspace));
    }

    private static Standing standingOf(List<Finding> findings) {
        return findings.isEmpty()
                ? Standing.GOOD
                : findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.ERROR)
                        ? Standing.BAD
                        : Standing.DOUBTFUL;
    }

    private static void show(Label label, Standing standing, String text) {
        Ui.say(label, text);
        if (!label.getStyleClass().contains(standing.styleClass)) {
            label.setGraphic(Ui.icon(standing.icon));
            label.getStyleClass().setAll("label", standing.styleClass);
        }
    }

    private static String savedState(Workspace workspace) {
        if (workspace.file().isModified()) {
            return workspace
                    .file()
                    .recoveryFailure()
                    .map(reason -> "Unsaved, with no recovery copy: " + reason)
                    .orElse("Unsaved changes");
        }
        return switch (workspace.file().origin()) {
            case Origin.ModelFile _ -> "Saved";
            case Origin.Imported _ -> "Imported, not saved as a model";
            case Origin.Unsaved _ -> "Not saved to a file";
        };
    }
}
