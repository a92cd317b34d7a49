package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.container.IndexingPolicy;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.storage.KeyRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a filter says about the values of a document that passes it. Every such document meets it, and others may. */
public sealed interface Seek {
    /**
     * That a path has a value within some ranges of {@link OrderedBytes}.
     *
     * @param exactly all the values that it can have, if the filter names them
     */
    record Values(PropertyPath path, List<KeyRange> ranges, Optional<List<JsonValue>> exactly) implements Seek {}

    record All(List<Seek> parts) implements Seek {}

    record Any(List<Seek> parts) implements Seek {}

    /** The service answers it from the index, but it narrows nothing here. */
    record Not(Seek negated) implements Seek {}

    /** A test for which the document must be loaded. */
    record Opaque() implements Seek {}

    /** Whether the index alone tells which documents pass. */
    default boolean isServedBy(IndexingPolicy policy) {
        return switch (this) {
            case Values values -> policy.covers(values.path());
            case All(var parts) -> parts.stream().allMatch(part -> part.isServedBy(policy));
            case Any(var parts) -> parts.stream().allMatch(part -> part.isServedBy(policy));
            case Not(var negated) -> negated.isServedBy(policy);
            case Opaque _ -> false;
        };
    }

    /** Whether the index leaves a document as one that may pass. */
    default boolean admits(JsonObject document, IndexingPolicy policy) {
        return switch (this) {
            case Values(var path, var ranges, var _) ->
                !policy.covers(path)
                        || path.allIn(document)
                                .map(value -> OrderedBytes.of(List.of(value)))
                                .anyMatch(bytes -> ranges.stream().anyMatch(range -> range.contains(bytes)));
            case All(var parts) -> parts.stream().allMatch(part -> part.admits(document, policy));
            case Any(var parts) -> parts.stream().anyMatch(part -> part.admits(document, policy));
            case Not _, Opaque _ -> true;
        };
    }

    /** All the values that it leaves a path, if it names them. */
    default Optional<List<JsonValue>> valuesOf(PropertyPath path) {
        return switch (this) {
            case Values values -> values.exactly().filter(_ -> values.path().equals(path));
            case All(var parts) ->
                parts.stream().flatMap(part -> part.valuesOf(path).stream()).min(Comparator.comparingInt(List::size));
            case Any(var parts) ->
                unionOf(parts.stream().map(part -> part.valuesOf(path)).toList());
            case Not _, Opaque _ -> Optional.empty();
        };
    }

    /** The ways to find every document that passes: each a list of lookups, whose documents together include them. */
    default List<List<Values>> lookups(IndexingPolicy policy) {
        return switch (this) {
            case Values values -> policy.covers(values.path()) ? List.of(List.of(values)) : List.of();
            case All(var parts) ->
                parts.stream().flatMap(part -> part.lookups(policy).stream()).toList();
            // The choice within a branch must not depend on the data, which may change between two pages.
            case Any(var parts) ->
                unionOf(parts.stream()
                                .map(part -> part.lookups(policy).stream()
                                        .min(Comparator.comparing(
                                                way -> way.getFirst().exactly().isEmpty())))
                                .toList())
                        .stream()
                        .toList();
            case Not _, Opaque _ -> List.of();
        };
    }

    private static <T> Optional<List<T>> unionOf(List<Optional<List<T>>> branches) {
        return branches.stream().allMatch(Optional::isPresent)
                ? Optional.of(branches.stream()
                        .flatMap(branch -> branch.orElseThrow().stream())
                        .distinct()
                        .toList())
                : Optional.empty();
    }
}
