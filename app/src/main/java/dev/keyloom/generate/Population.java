package dev.keyloom.generate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Every entity's items as functions of their number. References resolve, and counts and copies are true. It is for one thread. */
final class Population {
    /**
     * What all values are made with.
     *
     * @param spanMillis the time over which the items came to be
     * @param addsToSample whether identities must differ from the sample's, in place of starting with them
     */
    record Setting(Census census, long seed, long spanMillis, Vocabulary vocabulary, boolean addsToSample) {}

    private record Column(String name, LongFunction<@Nullable Value> values) {}

    private record Place(String entity, String attribute) {}

    private final Mappings mappings;
    private final Setting setting;
    private final Map<String, Makeup> makeups = new HashMap<>();
    private final Map<String, Lineage> lineages = new HashMap<>();
    private final Map<Mappings.Link, Parentage> pairings = new HashMap<>();
    private final Map<String, ConstraintSolver> solvers = new HashMap<>();
    private final Map<Place, LongFunction<@Nullable Value>> columns = new HashMap<>();
    private final Set<Place> begun = new HashSet<>();

    /** Where any other value would do as well. */
    private final Set<Place> free = new HashSet<>();

    Population(Mappings mappings, Setting setting) {
        this.mappings = mappings;
        this.setting = setting;
    }

    /** An entity's values, without those that follow from the design. */
    LongFunction<Item> valuesOf(Mapping mapping) {
        Set<String> fromHost =
                mapping.embedding().map(inside -> inside.outer().keySet()).orElse(Set.of());
        List<Column> own = mapping.attributes().stream()
                .filter(each -> !each.isComputed() && !fromHost.contains(each.name()))
                .map(each -> new Column(each.name(), columnOf(mapping, each.name())))
                .toList();
        return item -> {
            var values = LinkedHashMap.<String, Value>newLinkedHashMap(own.size());
            for (Column column : own) {
                if (column.values().apply(item) instanceof Value value) {
                    values.put(column.name(), value);
                }
            }
            return Item.of(values);
        };
    }

    /** How many items need a parent along a bound relation, and found none that agrees with their others. */
    long orphansBy(Mappings.Link link) {
        Makeup makeup = makeupOf(link.child());
        return makeup.bound().contains(link) && makeup.presenceOf(link) == 1
                ? LongStream.range(0, setting.census().of(link.child()))
                        .filter(parentsBy(link).exists().negate())
                        .count()
                : 0;
    }

    /** As they are drawn, unless a constraint wants others. */
    private LongFunction<@Nullable Value> columnOf(Mapping mapping, String name) {
        LongFunction<@Nullable Value> drawn = drawnFor(mapping, name);
        List<Expression> conditions = ConstraintSolver.conditionsOf(mapping);
        if (!free.contains(new Place(mapping.name(), name))
                || !Expression.allOf(conditions).attributes().contains(name)) {
            return drawn;
        }
        ConstraintSolver solver = solverOf(mapping, conditions);
        return item -> solver.valueOf(name, item);
    }

    /** The attributes that are declared last give way first. */
    private ConstraintSolver solverOf(Mapping mapping, List<Expression> conditions) {
        if (solvers.get(mapping.name()) instanceof ConstraintSolver known) {
            return known;
        }
        var drawn = new LinkedHashMap<String, LongFunction<@Nullable Value>>();
        Expression.allOf(conditions).attributes().forEach(name -> drawn.put(name, drawnFor(mapping, name)));
        List<Attribute> changing = mapping.attributes().reversed().stream()
                .filter(each -> drawn.containsKey(each.name()) && free.contains(new Place(mapping.name(), each.name())))
                .toList();
        return solvers.computeIfAbsent(mapping.name(), _ -> new ConstraintSolver(conditions, drawn, changing));
    }

    /** One that is defined by way of itself is given plain values where the circle closes. */
    private LongFunction<@Nullable Value> drawnFor(Mapping mapping, String name) {
        var place = new Place(mapping.name(), name);
        if (columns.get(place) instanceof LongFunction<@Nullable Value> known) {
            return known;
        }
        LongFunction<@Nullable Value> column = mapping.attribute(name)
                .map(attribute -> begun.add(place) ? compile(mapping, attribute) : any(mapping, attribute))
                .orElse(_ -> null);
        columns.put(place, column);
        return column;
    }

    private LongFunction<@Nullable Value> compile(Mapping mapping, Attribute attribute) {
        if (attribute.constant().orElse(null) instanceof Value constant) {
            return _ -> constant;
        }
        return mappings.find(mapping.entity().viewOf())
                .filter(source -> source.attribute(attribute.name()).isPresent())
                .map(source -> columnOf(source, attribute.name()))
                .or(() -> inherited(mapping, attribute))
                .or(() -> counted(mapping, attribute))
                .or(() -> elements(mapping, attribute))
                .orElseGet(() -> own(mapping, attribute));
    }

    /** A part of a parent's identity, or a copy of one of its attributes. */
    private Optional<LongFunction<@Nullable Value>> inherited(Mapping mapping, Attribute attribute) {
        Makeup makeup = makeupOf(mapping);
        for (Mappings.Link link : makeup.allLinks().toList()) {
            Optional<String> original = makeup.along(link).given().contains(attribute.name())
                    ? Optional.of(makeup.along(link).originalOf(attribute.name()))
                    : attribute
                            .copies()
                            .filter(copy -> mapping.entity().wayTo(copy.owner()).equals(Optional.of(link.relation())))
                            .map(Duplicate::member);
            if (original.isPresent()) {
                LongFunction<@Nullable Value> ofParent = columnOf(link.parent(), original.get());
                Parentage parents = parentsBy(link);
                boolean isNeeded = makeup.presenceOf(attribute.name()) == 1;
                return Optional.of(item -> isNeeded || parents.exists().test(item)
                        ? ofParent.apply(parents.parent().applyAsLong(item))
                        : null);
            }
        }
        return Optional.empty();
    }

    private Parentage parentsBy(Mappings.Link link) {
        Makeup makeup = makeupOf(link.child());
        if (!makeup.bound().contains(link)) {
            return lineageOf(link.child()).parentsBy(link);
        }
        if (pairings.get(link) instanceof Parentage known) {
            return known;
        }
        List<String> shared = makeup.along(link).shared();
        List<String> inParent =
                shared.stream().map(makeup.along(link)::originalOf).toList();
        LongFunction<List<@Nullable Value>> ofChild = rowOf(link.child(), shared);
        LongFunction<List<@Nullable Value>> ofParent = rowOf(link.parent(), inParent);
        Parentage paired = makeup.along(link).given().isEmpty()
                ? Parentage.named(ofChild, ofParent, setting.census().of(link.parent()))
                : new Pairing(makeup, link, setting, mappings).by(ofChild, ofParent);
        pairings.put(link, paired);
        return paired;
    }

    /** Each shard of a counter gets its share. */
    private Optional<LongFunction<@Nullable Value>> counted(Mapping mapping, Attribute attribute) {
        return attribute
                .counts()
                .flatMap(count -> mappings.findCounted(mapping, count))
                .flatMap(link -> {
                    LongUnaryOperator children = childrenBy(link);
                    if (link.parent().equals(mapping)) {
                        return Optional.of(item -> Value.of(children.applyAsLong(item)));
                    }
                    Lineage lineage = lineageOf(mapping);
                    return makeupOf(mapping)
                            .lead()
                            .filter(lead -> lead.parent().equals(link.parent()))
                            .map(lineage::spreadOf)
                            .map(shards -> item -> {
                                long parent = shards.parentOf(item);
                                return Value.of((children.applyAsLong(parent) + lineage.ordinalOf(item))
                                        / shards.sizeOf(parent));
                            });
                });
    }

    private LongUnaryOperator childrenBy(Mappings.Link link) {
        return lineageOf(link.child())
                .evenlyBy(link)
                .<LongUnaryOperator>map(spread -> spread::sizeOf)
                .orElseGet(() -> {
                    LongFunction<List<@Nullable Value>> held =
                            rowOf(link.child(), link.relation().by());
                    LongFunction<List<@Nullable Value>> identity =
                            rowOf(link.parent(), link.parent().identity());
                    Map<List<@Nullable Value>, Long> counts = LongStream.range(
                                    0, setting.census().of(link.child()))
                            .mapToObj(held)
                            .collect(groupingBy(row -> row, counting()));
                    return parent -> counts.getOrDefault(identity.apply(parent), 0L);
                });
    }

    private Optional<LongFunction<@Nullable Value>> elements(Mapping host, Attribute attribute) {
        return mappings.childrenOf(host).stream()
                .filter(link -> link.embeds()
                        && link.relation().embedded().equals(attribute.name())
                        && makeupOf(link.child()).links().contains(link))
                .findFirst()
                .map(link -> {
                    Spread spread = lineageOf(link.child()).spreadOf(link);
                    LongFunction<Item> element = valuesOf(link.child());
                    return item -> link.child()
                            .embedding()
                            .orElseThrow()
                            .holding(LongStream.range(spread.startOf(item), spread.startOf(item + 1))
                                    .mapToObj(element)
                                    .toList());
                });
    }

    private LongFunction<@Nullable Value> own(Mapping mapping, Attribute attribute) {
        Makeup makeup = makeupOf(mapping);
        Lineage lineage = lineageOf(mapping);
        boolean isUnique = makeup.isUnique(attribute);
        if (isUnique || makeup.serial().equals(Optional.of(attribute))) {
            var ofAll = new DistinctValues(
                    makeup, attribute, setting, setting.census().of(mapping));
            // Lines, days and seats start anew in each parent, as an id or a time does not.
            boolean startsAnew = !isUnique
                    && (attribute.type() == AttributeType.NUMBER
                            || attribute.type() == AttributeType.DATE
                            || ofAll.runsOutOfTexts());
            LongFunction<Value> distinct = (startsAnew
                            ? new DistinctValues(makeup, attribute, setting, lineage.mostSiblings())
                            : ofAll)
                    .byNumber();
            return new Values(makeup, attribute, setting)
                    .wherePresent(startsAnew ? item -> distinct.apply(lineage.ordinalOf(item)) : distinct);
        }
        if (makeup.serial().isEmpty() && makeup.ownNaming().contains(attribute)) {
            LongUnaryOperator digit = lineage.digitOf(attribute);
            LongFunction<Value> inOrder = new Choices(attribute).inOrder();
            return item -> inOrder.apply(digit.applyAsLong(item));
        }
        free.add(new Place(mapping.name(), attribute.name()));
        return any(mapping, attribute);
    }

    private LongFunction<@Nullable Value> any(Mapping mapping, Attribute attribute) {
        var values = new Values(makeupOf(mapping), attribute, setting);
        return values.wherePresent(values.any());
    }

    private LongFunction<List<@Nullable Value>> rowOf(Mapping mapping, List<String> names) {
        List<LongFunction<@Nullable Value>> parts =
                names.stream().map(name -> columnOf(mapping, name)).toList();
        return item -> {
            var row = new ArrayList<@Nullable Value>();
            parts.forEach(part -> row.add(part.apply(item)));
            return row;
        };
    }

    private Makeup makeupOf(Mapping mapping) {
        return makeups.computeIfAbsent(mapping.name(), _ -> Makeup.of(mapping, mappings));
    }

    private Lineage lineageOf(Mapping mapping) {
        return lineages.computeIfAbsent(
                mapping.name(), _ -> new Lineage(makeupOf(mapping), setting.census(), mappings));
    }
}
