package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.pattern.DocumentQuery;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.run.plan.TimeOrder;
import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a read gets the order that it asks for, and if not, why. */
final class Ordering {
    private Ordering() {}

    static Stream<Finding> in(Design design) {
        return Design.each(
                design.uses(Reading.class)
                        .filter(use -> use.part().step().kind().isPaged()
                                && use.intent()
                                        .filter(intent -> !intent.entities()
                                                .contains(use.part()
                                                        .lead()
                                                        .mapping()
                                                        .name()))
                                        .isEmpty()),
                use -> {
                    Lookup lead = use.part().lead();
                    Order order = wantedBy(use);
                    return Spelling.faultIn(use, order, design)
                            .or(() -> order.isNone()
                                    ? Optional.empty()
                                    : lead.mapping().table().container().isPresent()
                                            ? inContainer(use, order, design)
                                            : inTable(use, order, design));
                });
    }

    static Order wantedBy(Use<Reading> use) {
        return use.part().sort().isNone()
                ? ExpressionReader.order(use.intent().map(Intent::orderBy).orElse(""))
                        .only(name ->
                                use.part().lead().mapping().attribute(name).isPresent())
                : use.part().sort();
    }

    private static Optional<Finding> inTable(Use<Reading> use, Order order, Design design) {
        Reading reading = use.part();
        Lookup lead = reading.lead();
        if (!isWellTyped(lead)) {
            return Optional.empty();
        }
        Lookup keyed =
                Lookup.ofCollection(lead.mapping(), lead.source(), lead.where().and(use.intended(lead.mapping())));
        Optional<Boolean> descending =
                keyed.descendingFor(order).filter(_ -> reading.step().kind() == Request.Kind.QUERY);
        if (descending.isEmpty() && mayFollowItsId(reading, keyed, order)) {
            return Optional.of(Finding.notChecked(
                    use.subject(),
                    "That its id gives the order " + order.text(),
                    "the default \"now\" for " + order.names().getFirst()));
        }
        String actual = "The key gives "
                + keyed.sortedBy()
                        .filter(_ -> reading.step().kind() == Request.Kind.QUERY)
                        .map(name -> "the order of " + name + (reading.step().descending() ? ", descending" : ""))
                        .orElse("no order");

        if (reading.sort().isNone()
                && !descending.equals(Optional.of(reading.step().descending()))
                && !keyed.isPoint()) {
            return Optional.of(Finding.error(
                            Rule.WRONG_ORDER,
                            use.subject(),
                            "It wants the order " + order.text() + ", and gets another")
                    .shownBy(actual)
                    .withFix(use.deriving("Derive the steps", design.mappings())));
        }
        return random(use, order)
                .or(() -> Optional.of(order)
                        .filter(_ -> descending.isEmpty()
                                && reading.step().limit().isPresent()
                                && reading.step().kind() == Request.Kind.QUERY
                                && !isSmall(reading, design))
                        .map(_ -> Finding.warning(
                                        Rule.WRONG_ORDER,
                                        use.subject(),
                                        "No key gives the order %s, so it reads the whole collection for the first %d"
                                                .formatted(
                                                        order.text(),
                                                        reading.step().limit().getAsInt()))
                                .shownBy(actual)));
    }

    private static boolean mayFollowItsId(Reading reading, Lookup keyed, Order order) {
        return reading.step().kind() == Request.Kind.QUERY
                && TimeOrder.of(keyed.mapping(), order)
                        .flatMap(time -> keyed.descendingFor(time.byId()))
                        .filter(backwards -> !reading.sort().isNone()
                                || backwards == reading.step().descending())
                        .isPresent();
    }

    /** Whether the collection is known to cost little more than the items that its limit asks for. */
    private static boolean isSmall(Reading reading, Design design) {
        Lookup lead = reading.lead();
        double bytes = design.bytesOf(lead.mapping(), lead.source());
        try {
            return design.selectivity().matching(lead.mapping(), lead.where()).most() * bytes
                    <= Math.max(
                            Capacity.READ_UNIT_BYTES,
                            2.0 * reading.step().limit().orElseThrow() * bytes);
        } catch (CannotJudge _) {
            return false;
        }
    }

    /** A key of the wrong type has a finding of its own. */
    private static boolean isWellTyped(Lookup lead) {
        Mapping mapping = lead.mapping();
        return lead.key().sort().stream()
                .allMatch(key -> mapping.table().keyType(key) == ValueType.S
                        || mapping.keys().attributesIn(List.of(key)).stream()
                                .allMatch(name -> mapping.require(name).type().stored()
                                        == mapping.table().keyType(key)));
    }

    private static Optional<Finding> inContainer(Use<Reading> use, Order order, Design design) {
        if (MissingCompositeIndex.of(use).isPresent()) {
            return Optional.empty();
        }
        Order asked = ExpressionReader.order(use.intent().map(Intent::orderBy).orElse(""));
        if (!use.part().sort().isNone()
                && !asked.isNone()
                && asked.names().getFirst().equals(order.names().getFirst())
                && !asked.attributes().getFirst().equals(order.attributes().getFirst())) {
            return Optional.of(Finding.error(
                            Rule.WRONG_ORDER,
                            use.subject(),
                            "It wants the order " + asked.text() + ", and its query has " + order.text())
                    .mendedBy(use.fix("Sort the query", request -> request.withSort(asked.text()))));
        }
        return use.part().sort().isNone()
                        && !order.names().equals(List.of(Table.ID))
                        && !(use.part().step().descending()
                                && use.part()
                                        .lead()
                                        .mapping()
                                        .keys()
                                        .attributesIn(List.of(Table.ID))
                                        .equals(order.names()))
                ? Optional.of(Finding.error(
                                Rule.WRONG_ORDER,
                                use.subject(),
                                "It wants the order " + order.text() + ", and its query has none")
                        .mendedBy(use.fix("Sort the query", request -> request.withSort(order.text()))))
                : random(use, order).or(() -> unindexed(use, order, design));
    }

    private static Optional<Finding> unindexed(Use<Reading> use, Order order, Design design) {
        Reading reading = use.part();
        if (reading.step().limit().isEmpty()
                || DocumentQuery.shown(reading).sortsInDatabase()
                || isSmall(reading, design)) {
            return Optional.empty();
        }
        Mapping mapping = reading.lead().mapping();
        String name = order.names().getFirst();
        return Optional.of(Finding.warning(
                        Rule.WRONG_ORDER,
                        use.subject(),
                        "No index gives the order %s, so it reads every match for the first %d"
                                .formatted(order.text(), reading.step().limit().getAsInt()))
                .withFix(mapping.table()
                        .container()
                        .map(options -> options.indexing(name))
                        .filter(options -> mapping.isStored(name)
                                && mapping.embedding().isEmpty()
                                && order.names().size() == 1
                                && options.indexes(name))
                        .map(options -> new Fix(
                                "Index " + name,
                                model -> model.withTable(
                                        mapping.table().name(), table -> table.withContainer(options))))));
    }

    private static Optional<Finding> random(Use<Reading> use, Order order) {
        Mapping mapping = use.part().lead().mapping();
        return order.names().stream()
                .limit(1)
                .filter(name -> mapping.require(name).type() == AttributeType.UUID)
                .findFirst()
                .map(name -> Finding.error(
                                Rule.WRONG_ORDER,
                                use.subject(),
                                "It orders by %s, which is random, so the first are not the latest".formatted(name))
                        .shownBy("A ULID or a KSUID sorts by time"));
    }
}
