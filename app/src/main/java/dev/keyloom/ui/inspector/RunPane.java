package dev.keyloom.ui.inspector;

import dev.keyloom.model.Wording;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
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
    private static final int MAX_STEPS_SHOWN = 4;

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
                    "When a request runs, this shows what %s made of it and what that cost."
                            .formatted(session.model().target().label()),
                    "muted"));
            return;
        }
        List<Explanation.Step> steps = run.explanation().steps();
        steps.stream().limit(MAX_STEPS_SHOWN).map(StepCards::of).forEach(nodes::add);
        if (steps.size() > MAX_STEPS_SHOWN) {
            nodes.add(Ui.label("and " + Wording.number(steps.size() - MAX_STEPS_SHOWN) + " more", "muted"));
        }
        run.explanation().advice().forEach(advice -> nodes.add(Ui.paragraph(advice, "muted")));
        if (run.outcome() instanceof Outcome outcome) {
            nodes.addAll(figures(outcome));
        }
    }

    private List<Node> figures(Outcome outcome) {
        Trace trace = outcome.trace();
        var nodes = new ArrayList<Node>();
        nodes.add(Ui.heading("This run"));
        if (outcome.written().isEmpty()) {
            nodes.add(fact("Returned", Wording.count(trace.returned(), "item")));
            nodes.add(fact("Read", Wording.count(trace.read(), "item")));
            nodes.add(fact("Pages", outcome.pages() + (outcome.next() == null ? "" : ", more to read")));
        }
        nodes.add(fact(
                trace.reaches().isEmpty() ? "Partitions" : "Physical partitions", Wording.number(trace.partitions())));
        if (trace.fansOut()) {
            nodes.add(fact("At the declared scale", Wording.number(trace.partitionsAtScale(session.model()))));
        }
        nodes.addAll(CostLines.of(trace.cost()));
        return nodes;
    }

    private static Node fact(String name, String value) {
        return Ui.fact(name, Ui.label(value));
    }
}
