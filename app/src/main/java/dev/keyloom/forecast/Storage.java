package dev.keyloom.forecast;

import dev.keyloom.forecast.shape.Buckets;
import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Heat;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.forecast.shape.Shapes;
import dev.keyloom.forecast.shape.Skew;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a table or index holds at the horizon.
 *
 * @param bytes as they are billed
 * @param isWhole whether the items and bytes are those of all its entities
 * @param collections the largest of each kind, the largest first
 * @param assumptions what was taken for an input that is not declared
 * @param missing the inputs without which something is left out
 */
public record Storage(
        Source source,
        double items,
        double bytes,
        boolean isWhole,
        List<Largest> collections,
        List<String> assumptions,
        List<String> missing) {
    /**
     * The largest item collection of some entities.
     *
     * @param daysOpen for how long it grows, if its key has a time in it that passes
     * @param alike how many collections of its kind there are
     */
    public record Largest(
            Source source,
            String key,
            List<String> entities,
            double items,
            double bytes,
            OptionalDouble daysOpen,
            double alike) {
        private Largest with(Largest other) {
            return new Largest(
                    source,
                    key,
                    Stream.concat(entities.stream(), other.entities.stream()).toList(),
                    items + other.items,
                    bytes + other.bytes,
                    daysOpen.isPresent() ? daysOpen : other.daysOpen,
                    Math.max(alike, other.alike));
        }
    }

    private record Share(Mapping mapping, double items, double itemBytes) {}

    static Storage of(Table table, Source source, Counts counts, Shapes shapes, Service service) {
        var assumptions = new LinkedHashSet<String>();
        var missing = new LinkedHashSet<String>();
        var selectivity = new Selectivity(counts, assumptions::add);
        List<String> partition = table.keyOf(source).partition();
        List<Mapping> present = counts.mappings().in(table.name()).stream()
                .filter(mapping -> !partition.isEmpty() && mapping.keys().covers(table.keyOf(source)))
                .toList();
        List<Share> shares = present.stream()
                .flatMap(mapping -> judged(
                        () -> new Share(
                                mapping,
                                selectivity
                                        .matchingIn(source, mapping, Expression.always())
                                        .mean(),
                                shapes.of(mapping).bytesIn(source)),
                        missing)
                        .stream())
                .toList();
        var collections = new LinkedHashMap<List<String>, Largest>();
        for (Share share : shares) {
            judged(() -> largestOf(share, source, selectivity, shapes), missing)
                    .ifPresent(largest ->
                            collections.merge(share.mapping().keys().outlineOf(partition), largest, Largest::with));
        }
        return new Storage(
                source,
                shares.stream().mapToDouble(Share::items).sum(),
                shares.stream()
                        .mapToDouble(share -> share.items() * (share.itemBytes() + service.overheadBytes()))
                        .sum(),
                shares.size() == present.size(),
                collections.values().stream()
                        .sorted(Comparator.comparingDouble(Largest::bytes).reversed())
                        .toList(),
                List.copyOf(assumptions),
                List.copyOf(missing));
    }

    static double bytesIn(List<Storage> all, List<Source> sources) {
        return all.stream()
                .filter(each -> sources.contains(each.source()))
                .mapToDouble(Storage::bytes)
                .sum();
    }

    /** Whether anything at all is known of what it holds. */
    public boolean isJudged() {
        return isWhole || items > 0;
    }

    public String itemsText() {
        return qualified(Wording.number(Math.round(items)));
    }

    /** How many item collections, or logical partitions, there are. */
    public String collectionsText() {
        return missing.isEmpty() && !collections.isEmpty()
                ? Wording.number(Math.round(
                        collections.stream().mapToDouble(Largest::alike).sum()))
                : Wording.CANNOT_JUDGE;
    }

    public String bytesText() {
        return qualified(Wording.bytes((long) bytes));
    }

    private String qualified(String figure) {
        return isWhole ? figure : isJudged() ? "at least " + figure : Wording.CANNOT_JUDGE;
    }

    private static Largest largestOf(Share share, Source source, Selectivity selectivity, Shapes shapes) {
        Mapping mapping = share.mapping();
        List<String> partition = mapping.table().keyOf(source).partition();
        double most = selectivity.largestCollection(source, mapping);
        return new Largest(
                source,
                new Skew(selectivity.counts(), shapes)
                        .of(mapping, source, partition, Map.of(), false)
                        .map(Heat::key)
                        .orElse(""),
                List.of(mapping.name()),
                most,
                most * share.itemBytes(),
                Buckets.in(mapping, partition).daysOpen(),
                share.items()
                        / Math.max(
                                1,
                                selectivity.collection(source, mapping, false).mean()));
    }

    private static <T> Optional<T> judged(Supplier<T> figure, Set<String> missing) {
        try {
            return Optional.of(figure.get());
        } catch (CannotJudge unknown) {
            missing.add(unknown.missing());
        } catch (DesignException fault) {
            missing.add(CannotJudge.forFault(fault).missing());
        }
        return Optional.empty();
    }
}
