package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.run.ItemCosts;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.store.cosmos.cost.RequestCharge;
import dev.keyloom.store.cosmos.cost.RequestUnits;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.ui.kit.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.Node;

/** A cost with what it is made of, under a heading that says how sure it is. */
final class CostLines {
    static final String ESTIMATED = "estimated ±%d%%".formatted(Math.round(100 * RequestUnits.USUAL_ERROR));

    private CostLines() {}

    static List<Node> of(Cost cost) {
        var lines = new ArrayList<Node>(List.of(
                Ui.heading("Cost, " + (cost.isEstimate() ? ESTIMATED : cost.isMeasured() ? "measured" : "exact"))));
        cost.charges().forEach(charge -> lines.add(lineOf(charge)));
        if (cost.isEstimate()) {
            cost.ru()
                    .parts()
                    .forEach(part -> lines.add(
                            Ui.styled(Ui.fact(part.reason().label(), Ui.label(unitsOf(part), "muted")), "part")));
        }
        return lines;
    }

    static Node lineOf(Cost.Charge charge) {
        return Ui.row(
                "fact",
                Ui.label(charge.source().label(), "muted"),
                Ui.spacer(),
                Ui.unshrinkable(Ui.label(charge.text())));
    }

    /** "2.78 for asking partitions, 0.10 for documents loaded". */
    static String partsOf(Cost cost) {
        return cost.ru().parts().stream()
                .map(part -> unitsOf(part) + " for " + part.reason().label())
                .collect(joining(", "));
    }

    /** The size of an item, and what it costs alone. */
    static void addItem(Form form, Supplier<Table> table, Supplier<Item> item) {
        form.addSection(
                () -> List.of(table.get().withItems(List.of(), List.of()), item.get()),
                (section, _) -> ItemCosts.of(table.get(), item.get()).ifPresent(costs -> {
                    boolean exact = table.get().container().isEmpty();
                    section.addHeading(exact ? "Size and cost, exact" : "Size and cost, " + ESTIMATED);
                    section.addFact("Size", () -> Wording.bytes(costs.bytes()));
                    section.addFact(table.get().target().pointRead(), costs::read);
                    section.addFact(exact ? "PutItem, table only" : "Create", costs::write);
                }));
    }

    private static String unitsOf(RequestCharge.Part part) {
        return String.format(Locale.ROOT, "%.2f", part.units());
    }
}
