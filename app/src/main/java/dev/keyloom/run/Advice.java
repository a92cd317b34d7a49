package dev.keyloom.run;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeyTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says why a read cost more than it returned, or returned less than its author expects. */
final class Advice {
    private Advice() {}

    static List<String> on(Operation operation, Trace trace, Sample sample) {
        if (operation instanceof Operation.Sql) {
            return trace.reaches().stream()
                    .flatMap(reach -> on(reach, trace, sample.model()))
                    .toList();
        }
        if (!(operation instanceof Operation.Paged(var plan, var _))) {
            return List.of();
        }
        PagedRead read = plan.requests().getFirst();
        // A client may have made it a moment ago.
        if (!(sample.table(read.source().table()).orElse(null) instanceof LoadedTable table)) {
            return List.of();
        }
        List<String> filtered =
                read.options().filter().paths().map(Path::attribute).distinct().toList();
        var advice = new ArrayList<String>();
        if (read instanceof Scan) {
            advice.add(
                    "No value is given for the partition key, so this reads the whole %s, and its cost grows with it."
                            .formatted(read.source().index() == null ? "table" : "index"));
            betterIndex(read, table.table()).ifPresent(advice::add);
        } else if (trace.read() > trace.returned()) {
            advice.add("The filter on %s runs after the read: %s paid for and thrown away."
                    .formatted(
                            String.join(", ", filtered),
                            Wording.count(trace.read() - trace.returned(), "item")
                                    + (trace.read() - trace.returned() == 1 ? " was" : " were")));
        }
        if (trace.returned() == 0 && !sample.isLive()) {
            filtered.stream()
                    .filter(name -> table.table().allItems().stream().noneMatch(item -> item.has(name)))
                    .forEach(name -> advice.add(unknown(name, table.profile())));
        }
        return advice;
    }

    private static Stream<String> on(Trace.Reach reach, Trace trace, Model model) {
        var advice = new ArrayList<String>();
        model.table(reach.container())
                .filter(_ -> reach.routing().fansOut())
                .ifPresent(table -> advice.add(
                        "No value is given for %s, so this asks every physical partition: %s here, and %s at the declared scale."
                                .formatted(
                                        table.keyLabel(table.key().partition().getFirst()),
                                        Wording.number(trace.partitions()),
                                        Wording.number(trace.partitionsAtScale(model)))));
        if (!reach.indexed()) {
            advice.add("The index cannot answer the whole filter, so items are loaded and paid for to be tested.");
        }
        return advice.stream();
    }

    private static Optional<String> betterIndex(PagedRead scan, Table table) {
        Set<String> fixed = scan.options().filter().terms().stream()
                .map(KeyTerm::of)
                .filter(term -> term != null && term.isEquality())
                .map(KeyTerm::attribute)
                .collect(toSet());
        return table.indexes().stream()
                .filter(index -> !index.name().equals(scan.source().index())
                        && fixed.containsAll(index.key().partition()))
                .findFirst()
                .map(index -> "%s is keyed by %s: read %s instead."
                        .formatted(
                                index.name(),
                                String.join(" and ", index.key().partition()),
                                PartiQlText.of(new Source(table.name(), index.name()))));
    }

    private static String unknown(String name, Profile profile) {
        return "No item has an attribute " + name + ". "
                + profile.attributes().keySet().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .map(known -> "Names are case-sensitive: there is " + known + ".")
                        .orElse("If it is meant as a string, write it in single quotes.");
    }
}
