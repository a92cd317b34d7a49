package dev.keyloom.forecast;

import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Heat;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.forecast.shape.Shapes;
import dev.keyloom.forecast.shape.Skew;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * What a table or index holds at the horizon.
 *
 * @param bytes as they are billed
 * @param collections the largest of each kind, the largest first
 * @param missing the inputs without which something is left out
 */
public record Storage(Source source, double items, double bytes, List<Largest> collections, List<String> missing) {
    /** What DynamoDB bills for each item and index entry beyond its size. */
    private static final int OVERHEAD = 100;

    /** The largest item collection of some entities. */
    public record Largest(Source source, String key, List<String> entities, double items, double bytes) {}

    static Storage of(Table table, Source source, Counts counts, Shapes shapes) {
        var selectivity = new Selectivity(counts, _ -> {});
        List<String> partition = table.keyOf(source).partition();
        var collections = new LinkedHashMap<List<String>, Largest>();
        var missing = new LinkedHashSet<String>();
        double items = 0;
        double bytes = 0;
        for (Mapping mapping : counts.mappings().in(table.name())) {
            try {
                if (!partition.isEmpty() && mapping.keys().covers(table.keyOf(source))) {
                    double own = selectivity
                            .matchingIn(source, mapping, Expression.always())
                            .mean();
                    double size = shapes.of(mapping).bytesIn(source);
                    items += own;
                    bytes += own * (size + (table.container().isPresent() ? 0 : OVERHEAD));
                    double most = selectivity.collection(source, mapping, true).most();
                    String key = new Skew(counts, shapes)
                            .of(mapping, source, partition, Map.of(), false)
                            .map(Heat::key)
                            .orElse("");
                    collections.merge(
                            mapping.keys().outlineOf(partition),
                            new Largest(source, key, List.of(mapping.name()), most, most * size),
                            (one, other) -> new Largest(
                                    source,
                                    one.key(),
                                    Lists.plus(one.entities(), mapping.name()),
                                    one.items() + other.items(),
                                    one.bytes() + other.bytes()));
                }
            } catch (CannotJudge unknown) {
                missing.add(unknown.missing());
            } catch (DesignException hasAFindingOfItsOwn) {
                missing.add("a design without errors");
            }
        }
        return new Storage(
                source,
                items,
                bytes,
                collections.values().stream()
                        .sorted(Comparator.comparingDouble(Largest::bytes).reversed())
                        .toList(),
                List.copyOf(missing));
    }
}
