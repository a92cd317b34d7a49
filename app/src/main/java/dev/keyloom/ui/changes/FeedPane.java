package dev.keyloom.ui.changes;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.run.feed.Lease;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Feeding;
import dev.keyloom.ui.session.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The change feed in three columns: its handlers, the changes, and the values that are stale meanwhile. */
final class FeedPane extends HBox {
    private static final int MOST_STALE_LISTED = 40;

    private final Session session;
    private final Feeding feeding;
    private final FeedViewModel model;
    private final VBox handlers = column("feed-handlers", "Handlers");
    private final VBox changes = column("feed-changes", "Changes");
    private final VBox stale = column("feed-stale", "Stale values");
    private final Label state = Ui.named(Ui.label("", "muted"), "feed-state", "State of the feed");
    private final Button step;
    private final Button pause;
    private final HBox tools;

    FeedPane(Session session) {
        this.session = session;
        feeding = session.feeding();
        model = new FeedViewModel(session);
        step = Ui.named(Ui.button(Feather.SKIP_FORWARD, "Step", feeding::step), "feed-step", "Handle one change");
        pause = Ui.named(
                Ui.button("", () -> feeding.paused().set(!feeding.paused().get())),
                "feed-pause",
                "Pause or resume the feed");
        tools = Ui.row("actions", state, Ui.spacer(), step, pause);
        getStyleClass().add("feed");
        setMinHeight(0);
        Stream.of(handlers, changes, stale)
                .map(list -> Ui.growing(Ui.styled(Ui.scrolling(list), "feed-column")))
                .forEach(getChildren()::add);
        Changes.listen(this::refresh, sceneProperty(), model.survey(), feeding.standing(), feeding.paused());
        Ui.whileShown(this, model::follow);
    }

    HBox tools() {
        return tools;
    }

    private void refresh() {
        if (getScene() == null) {
            return;
        }
        boolean paused = feeding.paused().get();
        Feeding.Standing standing = feeding.standing().get();
        // The keyboard must not stay on a control that is about to go.
        if (isFocusWithin() || (step.isFocused() && standing.pendingCount() == 0)) {
            pause.requestFocus();
        }
        state.setText(
                !feeding.fault().get().isEmpty()
                        ? feeding.fault().get()
                        : (paused ? "Paused, " : "Running, ")
                                + (standing.pendingCount() == 0
                                        ? "nothing"
                                        : Wording.count(standing.pendingCount(), "change"))
                                + " pending");
        step.setDisable(standing.pendingCount() == 0);
        pause.setText(paused ? "Resume" : "Pause");
        pause.setGraphic(Ui.icon(paused ? Feather.PLAY : Feather.PAUSE));
        showHandlers(standing);
        showChanges(standing);
        showStale();
    }

    private void showHandlers(Feeding.Standing standing) {
        List<Node> nodes = startOver(handlers, Ui.heading("Handlers"));
        model.survey().get().handlers().stream()
                .collect(groupingBy(Handler::table, LinkedHashMap::new, toList()))
                .forEach((table, all) -> {
                    all.forEach(handler -> nodes.add(entry(
                            handler.onWrite().canRun() ? "status-passing" : "status-failing",
                            Ui.paragraph(handler.name()),
                            handler.onWrite().canRun()
                                    ? ProgramText.operations(handler.onWrite())
                                    : handler.onWrite().obstacles().getFirst().reason())));
                    long place = standing.leases().stream()
                            .filter(lease -> lease.table().equals(table))
                            .mapToLong(Lease::place)
                            .sum();
                    nodes.add(Ui.paragraph(
                            "From the %s of %s, whose lease is at %s."
                                    .formatted(feedOf(table), table, Wording.number(place)),
                            "muted",
                            "small"));
                });
        if (nodes.size() == 1) {
            nodes.add(Ui.paragraph(
                    "None yet. A copy, a count or a view that is kept by the feed gets one. Reshape adds them.",
                    "muted"));
        }
    }

    private void showChanges(Feeding.Standing standing) {
        List<Node> nodes = startOver(changes, Ui.heading("Changes"));
        standing.pending()
                .forEach(change -> nodes.add(
                        entry("status-waiting", link(model.describe(change), () -> model.select(change)), "Pending")));
        if (standing.pendingCount() > standing.pending().size()) {
            nodes.add(Ui.label(
                    "and "
                            + Wording.number(
                                    standing.pendingCount() - standing.pending().size()) + " more",
                    "muted"));
        }
        standing.handled()
                .forEach(work -> nodes.add(entry(
                        "status-passing",
                        link(model.describe(work.change()), () -> model.light(work)),
                        "%s: %s changed, %s"
                                .formatted(
                                        FeedViewModel.requestsOf(work),
                                        Wording.count(work.written().size(), "item"),
                                        work.trace().cost().text()))));
        if (nodes.size() == 1) {
            nodes.add(Ui.paragraph(
                    "Pause the feed, then edit an item beneath or run a pattern, to see a change wait here.", "muted"));
        }
    }

    private void showStale() {
        List<Duplicates.Stale> all = model.survey().get().stale().orElse(List.of());
        HBox heading = Ui.row(
                "fact",
                Ui.heading(all.isEmpty() ? "Stale values" : Wording.count(all.size(), "stale value")),
                Ui.spacer());
        if (!all.isEmpty() && !session.shown().get().isLive()) {
            heading.getChildren()
                    .add(Ui.named(Ui.link("Mend", model::mend), "mend-stale", "Bring the sample's copies up to date"));
        }
        List<Node> nodes = startOver(stale, heading);
        all.stream()
                .collect(groupingBy(
                        each -> List.of(each.entity() + "." + each.attribute(), each.has(), each.shouldHave()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .limit(MOST_STALE_LISTED)
                .forEach(alike -> {
                    Duplicates.Stale first = alike.getFirst();
                    nodes.add(entry(
                            "status-unserved",
                            Ui.paragraph(Ui.oneLine("%s.%s in %s"
                                    .formatted(
                                            first.entity(),
                                            first.attribute(),
                                            alike.size() == 1 ? first.item() : Wording.count(alike.size(), "item")))),
                            "has %s\nneeds %s".formatted(orNothing(first.has()), orNothing(first.shouldHave()))));
                });
        if (all.isEmpty()) {
            nodes.add(Ui.paragraph(
                    model.survey().get().stale().isPresent()
                            ? "None. Every declared copy, count and view is true."
                            : "Cannot judge: the sandbox has over " + Wording.count(Duplicates.MOST_ITEMS, "item")
                                    + ".",
                    "muted"));
        }
    }

    private String feedOf(String table) {
        return session.model()
                .table(table)
                .flatMap(Table::container)
                .map(options -> options.allVersions() ? "all-versions feed" : "latest-version feed")
                .orElse("stream");
    }

    private static String orNothing(String text) {
        return text.isEmpty() ? "nothing" : Ui.oneLine(text, 80);
    }

    private static List<Node> startOver(VBox list, Node heading) {
        list.getChildren().setAll(heading);
        return list.getChildren();
    }

    private static Button link(String text, Runnable action) {
        Button link = Ui.styled(Ui.link(Ui.oneLine(text), action), "plain");
        link.setMinWidth(0);
        return link;
    }

    private static Node entry(String mark, Node title, String detail) {
        VBox text = Ui.growing(new VBox(title, Ui.paragraph(detail, "muted", "small")));
        text.setMinWidth(0);
        return Ui.listed(mark, text);
    }

    private static VBox column(String id, String name) {
        return Ui.named(Ui.column("feed-list"), id, name);
    }
}
