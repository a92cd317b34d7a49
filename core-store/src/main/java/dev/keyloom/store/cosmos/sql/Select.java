package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.sql.function.Aggregate;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A query or a subquery, up to its order and its limits. */
record Select(
        boolean distinct,
        Expression projection,
        List<Source> sources,
        Expression filter,
        List<Expression> groupBy,
        List<Aggregation> aggregations) {
    /** An aggregate whose result the projection finds in a slot. */
    record Aggregation(int slot, Aggregate aggregate, Expression argument) {}

    /** The slots of a group's first row, and its aggregates. */
    private record Group(List<JsonValue> slots, List<Aggregate.Total> totals) {}

    boolean isGrouped() {
        return !groupBy.isEmpty() || !aggregations.isEmpty();
    }

    /** This select, and those that it takes its first source from, down to the one that reads the container if any does. */
    List<Select> chain() {
        return !sources.isEmpty() && sources.getFirst() instanceof Source.Nested(var _, var inner)
                ? Stream.concat(Stream.of(this), inner.chain().stream()).toList()
                : List.of(this);
    }

    boolean readsContainer() {
        return !sources.isEmpty() && sources.getFirst() instanceof Source.Root;
    }

    Stream<Expression> expressions() {
        return Stream.of(
                        Stream.of(projection, filter),
                        groupBy.stream(),
                        aggregations.stream().map(Aggregation::argument),
                        sources.stream().flatMap(Source::expressions))
                .flatMap(some -> some);
    }

    /** Offers each result that is defined until the sink says no, and says whether it came to the end. */
    boolean forEach(Row row, Predicate<JsonValue> sink) {
        Set<JsonValue> seen = distinct ? new HashSet<>() : Set.of();
        BooleanSupplier project = () -> {
            JsonValue value = projection.in(row);
            return !value.isDefined() || (distinct && !seen.add(value)) || sink.test(value);
        };
        return isGrouped() ? forEachGroup(row, project) : join(row, 0, project);
    }

    private boolean join(Row row, int depth, BooleanSupplier body) {
        if (depth < sources.size()) {
            return sources.get(depth).forEach(row, () -> join(row, depth + 1, body));
        }
        if (!filter.in(row).isTrue()) {
            return true;
        }
        row.matches += readsContainer() ? 1 : 0;
        return body.getAsBoolean();
    }

    private boolean forEachGroup(Row row, BooleanSupplier body) {
        var groups = new LinkedHashMap<List<JsonValue>, Group>();
        Function<List<JsonValue>, Group> fresh = _ -> new Group(
                List.of(row.slots),
                aggregations.stream().map(each -> each.aggregate().start()).toList());
        if (groupBy.isEmpty()) {
            groups.computeIfAbsent(List.of(), fresh);
        }
        join(row, 0, () -> {
            var key = new ArrayList<JsonValue>(groupBy.size());
            groupBy.forEach(part -> key.add(part.in(row)));
            Group group = groups.computeIfAbsent(key, fresh);
            for (int i = 0; i < aggregations.size(); i++) {
                group.totals().get(i).add(aggregations.get(i).argument().in(row));
            }
            return true;
        });
        return groups.values().stream().allMatch(group -> {
            row.startDocument();
            sources.forEach(source -> row.slots[source.slot()] = group.slots().get(source.slot()));
            for (int i = 0; i < aggregations.size(); i++) {
                row.slots[aggregations.get(i).slot()] = group.totals().get(i).result();
            }
            return body.getAsBoolean();
        });
    }
}
