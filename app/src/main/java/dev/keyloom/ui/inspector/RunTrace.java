package dev.keyloom.ui.inspector;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.ItemChange;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.form.FormWriter;
import dev.keyloom.run.pattern.Hit;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Kinds;
import dev.keyloom.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What one run of a pattern gave, and what each step read and cost. */
record RunTrace(Session session, AccessPattern pattern, PatternRun run) {
    private static final int MOST_ITEMS = 10;
    private static final int MOST_KEYS = 4;

    void addTo(Form form) {
        long tables = run.trace().cost().charges().stream()
                .map(charge -> charge.source().table())
                .distinct()
                .count();
        String outcome = run.failure()
                .map(failure -> (failure.reasons().isEmpty() ? failure.kind() + ". " : "") + failure.message())
                .orElseGet(() -> String.join(
                        ", ",
                        run.total()
                                .map(total -> "Total " + Wording.number(total))
                                .orElse(
                                        run.written().isEmpty()
                                                ? Wording.count(run.items().size(), "item")
                                                : Wording.count(run.changedCount(), "item") + " written"),
                        Wording.count(run.requests(), "request")
                                + (tables > 1
                                        ? " to "
                                                + Wording.count(
                                                        tables,
                                                        session.model().target().table())
                                        : ""),
                        run.trace().cost().text()));
        form.add(Ui.named(Ui.paragraph(outcome, run.failure().isPresent() ? "refusal" : "strong"), "outcome", outcome));
        VBox items = Ui.named(Ui.column("hits"), "hits", "Items");
        run.items().stream().limit(MOST_ITEMS).map(this::line).forEach(items.getChildren()::add);
        if (run.items().size() > MOST_ITEMS) {
            items.getChildren()
                    .add(Ui.label("and " + Wording.number(run.items().size() - MOST_ITEMS) + " more", "muted"));
        }
        Ui.show(items, !run.items().isEmpty());
        VBox steps = Ui.named(Ui.column("section"), "trace", "Trace");
        run.steps().stream().map(this::card).forEach(steps.getChildren()::add);
        form.add(items, steps);
    }

    /** An item by its values: first the number that ranks it, then those that the run changed or that set it apart. Among equals, ids come last. */
    private Node line(Hit hit) {
        Optional<Mapping> mapping = session.mappings().find(hit.entity());
        Function<String, Optional<Attribute>> declared = name -> mapping.flatMap(found -> found.attribute(name));
        Optional<Item> before = run.written().stream()
                .filter(write -> hit.item().equals(write.after()))
                .findFirst()
                .map(ItemChange::before);
        List<Item> others = before.map(List::of)
                .orElseGet(() -> run.items().stream()
                        .limit(MOST_ITEMS)
                        .filter(other -> other.entity().equals(hit.entity()))
                        .map(Hit::values)
                        .toList());
        String text = hit.values().toMap().entrySet().stream()
                .filter(each -> declared.apply(each.getKey())
                        .filter(Attribute::isComputed)
                        .isEmpty())
                .filter(each -> !each.getValue().equals(new StringValue("")))
                .sorted(Comparator.<Map.Entry<String, Value>, Boolean>comparing(
                                each -> !isRankedBy(each.getKey(), each.getValue()))
                        .thenComparing(each -> others.stream()
                                .map(other -> other.get(each.getKey()))
                                .allMatch(value -> value == null || value.equals(each.getValue())))
                        .thenComparing(each -> declared.apply(each.getKey())
                                .filter(attribute -> attribute.type().isId())
                                .isPresent()))
                .map(each -> (each.getValue() instanceof StringValue ? "" : each.getKey() + " ")
                        + ValueText.of(each.getValue()))
                .collect(joining(" · "));
        Label label = Ui.label(Ui.oneLine(text), "small");
        label.setTooltip(new Tooltip(Ui.oneLine(Json.oneLine(json -> PlainJson.write(json, hit.values())))));
        return Ui.row(
                "listed",
                Look.mark(Kinds.classOf(session.model(), hit.entity())),
                Ui.unshrinkable(Ui.label(hit.entity(), "small", "muted")),
                label);
    }

    private boolean isRankedBy(String attribute, Value value) {
        return value instanceof NumberValue
                && pattern.intent()
                        .filter(intent ->
                                List.of(intent.orderBy().split("[ ,]+", -1)).contains(attribute))
                        .isPresent();
    }

    private Node card(PatternRun.StepRun step) {
        Trace trace = step.trace();
        VBox card = StepCards.of(step.instruction());
        HBox head = Ui.row("step-line", Ui.label(Wording.count(step.requests(), "request"), "step-label"), Ui.spacer());
        step.calls().stream()
                .reduce((_, last) -> last)
                .flatMap(call -> FormWriter.of(call.operation(), session.shown().get()))
                .ifPresent(request -> head.getChildren()
                        .add(Ui.named(
                                Ui.link(
                                        "Open in Playground",
                                        () -> session.navigation().openInPlayground(request)),
                                "open-request",
                                "Open the request in the Playground")));
        card.getChildren().add(Ui.styled(head, "ruled"));
        step.calls().stream()
                .flatMap(call -> call.outcome().written().stream())
                .filter(ItemChange::changesAnything)
                .limit(MOST_KEYS)
                .forEach(change -> session.model()
                        .table(change.table())
                        .ifPresent(table -> card.getChildren()
                                .add(StepCards.line(
                                        change.after() == null ? "deletes" : "writes",
                                        Wording.keyOf(change.item(), table.key()),
                                        false))));
        if (trace.read() > 0) {
            card.getChildren()
                    .add(StepCards.line(
                            "items",
                            Wording.number(trace.read()) + " read, " + Wording.number(trace.returned()) + " kept",
                            false));
        }
        // How much a cancelled transaction is charged is not published.
        String doubt = run.failure()
                .filter(failure -> !failure.reasons().isEmpty()
                        && trace.cost().wcu() > 0
                        && step.equals(run.steps().getLast()))
                .map(_ -> ", estimated")
                .orElse("");
        trace.cost()
                .charges()
                .forEach(charge -> card.getChildren()
                        .add(StepCards.line(
                                requireNonNullElse(
                                        charge.source().index(),
                                        session.model().tables().size() == 1
                                                ? session.model().target().table()
                                                : charge.source().table()),
                                charge.text() + doubt,
                                false)));
        if (trace.fansOut()) {
            card.getChildren().add(StepCards.line("asks", trace.partitionsText(session.model()), false));
        }
        if (trace.cost().isEstimate()) {
            card.getChildren()
                    .add(Ui.paragraph(CostLines.ESTIMATED + ": " + CostLines.partsOf(trace.cost()), "muted", "aside"));
        }
        return card;
    }
}
