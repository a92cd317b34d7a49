package dev.keyloom.generate;

import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Item;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Counts where the items of one run fall short of what was asked for or is declared, and says why. */
final class Shortfalls {
    /** A reason may quote its item, and so be one of very many. */
    private static final int MOST_REASONS = 5;

    private final Mappings mappings;
    private final Census census;
    private final ToLongFunction<Mappings.Link> orphans;
    private final Map<String, Long> refused = new LinkedHashMap<>();
    private final Map<String, Long> broken = new LinkedHashMap<>();
    private final Map<Mapping, Item> lastItems = new LinkedHashMap<>();

    Shortfalls(Mappings mappings, Census census, ToLongFunction<Mappings.Link> orphans) {
        this.mappings = mappings;
        this.census = census;
        this.orphans = orphans;
    }

    void noteRefusal(String reason) {
        refused.merge(
                refused.size() < MOST_REASONS || refused.containsKey(reason) ? reason : "other reasons", 1L, Long::sum);
    }

    /** For the values of each of an entity's items. */
    Consumer<Item> watching(Mapping mapping) {
        List<Expression> conditions = ConstraintSolver.conditionsOf(mapping);
        return values -> {
            lastItems.put(mapping, values);
            for (Expression condition : conditions) {
                if (!Binder.CLOSED.holds(condition, Item.of(mapping.complete(values.toMap())))) {
                    broken.merge(condition.text() + " in " + mapping.name(), 1L, Long::sum);
                }
            }
        };
    }

    List<String> remarks(long asked) {
        long allowed = census.itemsIn(mappings);
        return Stream.of(
                        Stream.of("The keys, domains and relations allow %s in place of %s"
                                        .formatted(Wording.count(allowed, "item"), Wording.number(asked)))
                                .filter(_ -> allowed != asked),
                        refused.entrySet().stream()
                                .map(each -> "%s refused %s: %s"
                                        .formatted(
                                                mappings.target().label(),
                                                Wording.count(each.getValue(), "item"),
                                                each.getKey())),
                        mappings.all().stream()
                                .filter(Census::hasItems)
                                .flatMap(mapping -> oversizeOf(mapping).stream()),
                        mappings.all().stream()
                                .flatMap(child -> mappings.parentsOf(child).stream())
                                .flatMap(link -> orphansBy(link).stream()),
                        lastItems.entrySet().stream().flatMap(last -> misfitsIn(last.getKey(), last.getValue())),
                        broken.entrySet().stream()
                                .map(each -> "No values were found to meet %s for %s"
                                        .formatted(each.getKey(), Wording.count(each.getValue(), "item"))))
                .flatMap(remarks -> remarks)
                .toList();
    }

    private Optional<String> orphansBy(Mappings.Link link) {
        return Optional.of(orphans.applyAsLong(link))
                .filter(items -> items > 0)
                .map(items -> "%s.%s leads nowhere in %s, for want of a fitting %s. Raise its count"
                        .formatted(
                                link.child().name(),
                                link.relation().name(),
                                Wording.count(items, "item"),
                                link.parent().name()));
    }

    private static Optional<String> oversizeOf(Mapping mapping) {
        int limit = mapping.target().largestItem();
        return mapping.entity()
                .production()
                .bytes()
                .filter(bytes -> bytes.doubleValue() > limit)
                .map(bytes -> "%s declares %s, and is padded only to the %s that an item holds"
                        .formatted(mapping.name(), Wording.bytes((long) bytes.doubleValue()), Wording.bytes(limit)));
    }

    /** A domain that has too few values, or a pattern that is too hard, shows in the last item. */
    private static Stream<String> misfitsIn(Mapping mapping, Item last) {
        return mapping.attributes().stream()
                .flatMap(attribute ->
                        Optional.ofNullable(last.get(attribute.name())).map(attribute::objectionTo).stream()
                                .map(objection -> "%s.%s got a value that %s"
                                        .formatted(mapping.name(), attribute.name(), objection)));
    }
}
