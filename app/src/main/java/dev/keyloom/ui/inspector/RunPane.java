package dev.keyloom.ui.inspector;

import dev.keyloom.model.Wording;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.Outcome;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The trace: which requests the Playground's text became, what they read, and what that cost. */
final class RunPane implements Inspector.Pane {
    private static final int MAX_STEPS_SHOWN = 8;

    private final Session session;
    private final VBox content = new VBox();

    RunPane(Session session) {
        this.session = session;
        show();
    }

    @Override
    public Region node() {
        return content;
    }

    @Override
    public boolean update(Address address) {
        if (!(address instanceof Address.OfRun)) {
            return false;
        }
        show();
        return true;
    }

    private void show() {
        List<Node> nodes = content.getChildren();
        Session.Run run = session.run().get().orElse(null);
        nodes.clear();
        nodes.add(Ui.label(run != null && run.outcome() == null ? "How it will run" : "How it ran", "title"));
        if (run == null) {
            nodes.add(Ui.paragraph(
                    "When a request runs, this shows what DynamoDB made of it and what that cost.", "muted"));
            return;
        }
        List<Explanation.Step> steps = run.explanation().steps();
        steps.stream().limit(MAX_STEPS_SHOWN).map(StepCards::of).forEach(nodes::add);
        if (steps.size() > MAX_STEPS_SHOWN) {
            nodes.add(Ui.label("and " + Wording.count(steps.size() - MAX_STEPS_SHOWN, "more request"), "muted"));
        }
        run.explanation().advice().forEach(advice -> nodes.add(Ui.paragraph(advice, "muted")));
        if (run.outcome() instanceof Outcome outcome) {
            nodes.addAll(figures(outcome));
        }
    }

    private static List<Node> figures(Outcome outcome) {
        Trace trace = outcome.trace();
        var nodes = new ArrayList<Node>();
        nodes.add(Ui.heading("This run"));
        if (outcome.written().isEmpty()) {
            nodes.add(fact("Returned", Wording.count(trace.returned(), "item")));
            nodes.add(fact("Read", Wording.count(trace.read(), "item") + ", " + Wording.bytes(trace.bytesRead())));
            nodes.add(fact("Pages", outcome.pages() + (outcome.next() == null ? "" : ", more to read")));
        }
        nodes.add(fact("Partitions", Wording.number(trace.partitions())));
        nodes.add(Ui.heading("Cost, exact"));
        trace.cost().charges().forEach(charge -> nodes.add(lineOf(charge)));
        return nodes;
    }

    static Node lineOf(Cost.Charge charge) {
        return Ui.row(
                "fact",
                Ui.label(new Source(charge.table(), charge.index()).label(), "muted"),
                Ui.spacer(),
                Ui.unshrinkable(Ui.label(Wording.cost(charge.rcu(), charge.wcu()))));
    }

    private static Node fact(String name, String value) {
        return Ui.fact(name, Ui.label(value));
    }
}
