package dev.keyloom.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How many items of each entity there are to be. */
public record Census(Map<String, Long> counts) {
    public static final long MOST_ITEMS = 2_000_000_000;

    /** For an entity that declares no count. */
    private static final int CHILDREN_OF_A_PARENT = 3;

    private static final int ROOTS = 100;

    /** As shares of all the items. */
    private static final double SHORT_LIST = 0.01;

    private static final double MOST_KEPT_WHOLE = 0.25;

    public Census {
        counts = Map.copyOf(counts);
    }

    /** What an entity declares, or for a counter or a view what follows from the entity that it belongs to. */
    public static Optional<Double> declared(Mapping mapping, Mappings mappings) {
        return declared(mapping, mappings, 0);
    }

    /** The items of all tables, if every entity's count is known. */
    public static Optional<Long> declaredItems(Mappings mappings) {
        return mappings.all().stream()
                .filter(Census::hasItems)
                .map(mapping -> declared(mapping, mappings))
                .reduce(Optional.of(0.0), (sum, count) -> sum.flatMap(before -> count.map(more -> before + more)))
                .map(Math::round);
    }

    /** The most children that one parent can have: what is declared, or what their identity can tell apart. */
    public static double mostChildrenBy(Mappings.Link link, Mappings mappings) {
        var asDeclared = new Census(mappings.all().stream()
                .collect(toMap(
                        Mapping::name,
                        mapping -> declared(mapping, mappings)
                                .map(Double::longValue)
                                .orElse(Long.MAX_VALUE))));
        return new Room(Makeup.of(link.child(), mappings), asDeclared).in(link);
    }

    /** How many values an attribute can have, which may be infinitely many. */
    public static double valuesOf(Attribute attribute) {
        return new Choices(attribute).size();
    }

    /** The declared counts in proportion, so that the tables hold so many items, as far as keys can tell them apart. */
    public static Census of(Mappings mappings, long items) {
        Map<String, Double> weights =
                mappings.all().stream().collect(toMap(Mapping::name, mapping -> weightOf(mapping, mappings, 0)));
        double all = mappings.all().stream()
                .filter(Census::hasItems)
                .mapToDouble(mapping -> requireNonNull(weights.get(mapping.name())))
                .sum();
        Set<Mapping> whole = all > items
                ? stayingWhole(mappings, mapping -> requireNonNull(weights.get(mapping.name())) / items)
                : Set.of();
        Predicate<Mapping> isShort = whole::contains;
        double kept = mappings.all().stream()
                .filter(Census::hasItems)
                .filter(isShort)
                .mapToDouble(mapping -> requireNonNull(weights.get(mapping.name())))
                .sum();
        var counts = new HashMap<String, Long>();
        mappings.all().forEach(mapping -> {
            double weight = requireNonNull(weights.get(mapping.name()));
            counts.put(
                    mapping.name(),
                    weight == 0
                            ? 0
                            : Math.max(
                                    1,
                                    Math.round(weight * (isShort.test(mapping) ? 1 : (items - kept) / (all - kept)))));
        });
        fit(counts, mappings);
        // Whatever rounding and the limits of keys have left over goes to the most numerous that can take it.
        for (Mapping mapping : mappings.all().stream()
                .filter(Census::hasItems)
                .sorted(Comparator.comparing((Mapping each) -> requireNonNull(weights.get(each.name())))
                        .reversed())
                .toList()) {
            long missing = items - new Census(counts).itemsIn(mappings);
            if (mappings.childrenOf(mapping).stream()
                    .noneMatch(link -> followsParent(link.child(), mappings).isPresent())) {
                counts.compute(
                        mapping.name(), (_, count) -> requireNonNull(count) == 0 ? 0 : Math.max(1, count + missing));
                fit(counts, mappings);
            }
        }
        return new Census(counts);
    }

    /** So many of each entity, and as many elements inside each as are declared. */
    public static Census ofEach(Mappings mappings, int each, int mostInside) {
        var counts = new HashMap<String, Long>();
        mappings.all()
                .forEach(mapping ->
                        counts.put(mapping.name(), Math.round(each * timesAsMany(mapping, mappings, mostInside))));
        fit(counts, mappings);
        return new Census(counts);
    }

    public long of(Mapping mapping) {
        return counts.getOrDefault(mapping.name(), 0L);
    }

    /** Those that are items of a table. */
    public long itemsIn(Mappings mappings) {
        return mappings.all().stream()
                .filter(Census::hasItems)
                .mapToLong(this::of)
                .sum();
    }

    /** The model that declares just these counts, with its largest collections in proportion. */
    public Model declaredIn(Model model) {
        Mappings mappings = Mappings.of(model);
        return model.withEachEntity(entity -> {
            Mapping mapping = mappings.require(entity.name());
            double factor =
                    of(mapping) / Math.max(1, declared(mapping, mappings).orElse((double) of(mapping)));
            return entity.withProduction(entity.production().withCount(Optional.of(BigDecimal.valueOf(of(mapping)))))
                    .withRelations(entity.relations().stream()
                            .map(relation -> relation.withLargest(relation.largest()
                                    .map(most -> BigDecimal.valueOf(Math.round(most.doubleValue() * factor)))))
                            .toList());
        });
    }

    /** A short list, such as the categories, is not cut down, nor is a small part of the model that no relation ties to the rest. */
    private static Set<Mapping> stayingWhole(Mappings mappings, ToDoubleFunction<Mapping> shareOfAll) {
        var whole = new HashSet<Mapping>();
        double room = MOST_KEPT_WHOLE;
        for (Mapping mapping : mappings.all().stream()
                .sorted(Comparator.comparingDouble(shareOfAll))
                .toList()) {
            Set<Mapping> part = Mappings.reached(
                    mapping,
                    each -> Stream.concat(
                            mappings.parentsOf(each).stream().map(Mappings.Link::parent),
                            mappings.childrenOf(each).stream().map(Mappings.Link::child)));
            Set<Mapping> withParents = Mappings.reached(
                    mapping,
                    each -> Stream.concat(
                            mappings.parentsOf(each).stream().map(Mappings.Link::parent),
                            mappings.embeddedIn(each).stream()));
            ToDoubleFunction<Set<Mapping>> added = some -> some.stream()
                    .filter(each -> hasItems(each) && !whole.contains(each))
                    .mapToDouble(shareOfAll)
                    .sum();
            Set<Mapping> kept = added.applyAsDouble(part) <= room
                    ? part
                    : added.applyAsDouble(withParents) <= Math.min(room, SHORT_LIST) ? withParents : Set.of();
            room -= added.applyAsDouble(kept);
            whole.addAll(kept);
        }
        return whole;
    }

    private static double timesAsMany(Mapping mapping, Mappings mappings, int mostInside) {
        return mapping.embedding()
                .map(Embedding::host)
                .map(host -> timesAsMany(host, mappings, 1)
                        * Math.min(
                                mostInside, weightOf(mapping, mappings, 0) / Math.max(1, weightOf(host, mappings, 0))))
                .orElse(mappings.parentsOf(mapping).isEmpty() ? 1.0 : 2.0);
    }

    static boolean hasItems(Mapping mapping) {
        return mapping.embedding().isEmpty()
                && mapping.hasTable()
                && mapping.keys().covers(mapping.table().key());
    }

    /** No entity gets more items than its identity has values, and a counter or a view gets just as many as it needs. */
    private static void fit(Map<String, Long> counts, Mappings mappings) {
        List<Makeup> all = mappings.all().stream()
                .map(mapping -> Makeup.of(mapping, mappings))
                .toList();
        for (int pass = 0; pass <= all.size(); pass++) {
            var before = new Census(counts);
            for (Makeup makeup : all) {
                Mapping mapping = makeup.mapping();
                counts.put(
                        mapping.name(),
                        followsParent(mapping, mappings)
                                .map(follows -> before.of(follows.getKey()) * follows.getValue())
                                .orElseGet(() -> (long)
                                        Math.min((double) before.of(mapping), new Room(makeup, before).inAll())));
            }
            if (before.counts().equals(counts)) {
                return;
            }
        }
    }

    /** The entity of which each item has a fixed number of this one's, with that number. */
    static Optional<Map.Entry<Mapping, Integer>> followsParent(Mapping mapping, Mappings mappings) {
        Optional<Attribute> shard = Counter.shardOf(mapping);
        Set<String> naming = mapping.identity().stream()
                .filter(name -> shard.filter(each -> each.name().equals(name)).isEmpty())
                .collect(toSet());
        return mappings.find(mapping.entity().viewOf())
                .map(source -> Map.entry(source, 1))
                .or(() -> mappings.parentsOf(mapping).stream()
                        .filter(link -> mapping.embedding().isEmpty()
                                && !link.parent().equals(mapping)
                                && !Counter.amountsOf(mapping).isEmpty()
                                && naming.equals(Set.copyOf(link.relation().by())))
                        .findFirst()
                        .map(link -> Map.entry(
                                link.parent(),
                                shard.map(each -> each.shards().count()).orElse(1))));
    }

    private static Optional<Double> declared(Mapping mapping, Mappings mappings, int depth) {
        return mapping.entity()
                .production()
                .count()
                .map(BigDecimal::doubleValue)
                .or(() -> followsParent(mapping, mappings)
                        .filter(_ -> depth < mappings.all().size())
                        .flatMap(follows -> declared(follows.getKey(), mappings, depth + 1)
                                .map(count -> count * follows.getValue())));
    }

    private static double weightOf(Mapping mapping, Mappings mappings, int depth) {
        return declared(mapping, mappings)
                .orElseGet(() -> depth > 2
                        ? ROOTS
                        : followsParent(mapping, mappings)
                                .map(follows -> weightOf(follows.getKey(), mappings, depth + 1) * follows.getValue())
                                .orElseGet(() -> mappings.parentsOf(mapping).stream()
                                        .filter(link -> !link.parent().equals(mapping))
                                        .mapToDouble(link ->
                                                CHILDREN_OF_A_PARENT * weightOf(link.parent(), mappings, depth + 1))
                                        .max()
                                        .orElse(ROOTS)));
    }
}
