package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Census;
import dev.keyloom.model.Lists;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * How many items meet a condition. Attributes are taken to be independent.
 *
 * @param assumed hears of each test whose share is not declared, and which all items are therefore taken to pass
 */
public record Selectivity(Counts counts, Consumer<String> assumed) {
    /** For an embedded entity, its elements. */
    public Mix matching(Mapping mapping, Expression where) {
        if (mapping.embedding().orElse(null) instanceof Embedding inside
                && !ofHost(inside, where).isAlways()) {
            Expression own = where.only(test ->
                    Collections.disjoint(test.attributes(), inside.outer().keySet()));
            return matching(inside.host(), ofHost(inside, where))
                    .times(own.equalities().isEmpty() ? elementsOfOne(mapping) * shareOf(mapping, own) : 1);
        }
        Facts facts = Facts.of(mapping, counts.mappings());
        Map<String, Integer> choices = new HashMap<>();
        where.conjuncts()
                .forEach(test -> test.attributes().stream()
                        .filter(name -> !test.choicesFor(name).isEmpty())
                        .forEach(name ->
                                choices.merge(name, test.choicesFor(name).size(), Math::min)));
        ToDoubleFunction<Collection<String>> listed = names -> names.stream()
                .mapToDouble(name -> choices.getOrDefault(name, 1))
                .reduce(1, (one, other) -> one * other);
        if (facts.nameOne(choices.keySet())) {
            return Mix.of(listed.applyAsDouble(choices.keySet()));
        }
        if (Counter.shardOf(mapping)
                        .filter(shard -> facts.nameOne(Lists.plus(List.copyOf(choices.keySet()), shard.name())))
                        .orElse(null)
                instanceof Attribute shard) {
            return Mix.of(shard.shards().count() * listed.applyAsDouble(choices.keySet()));
        }
        Optional<Mappings.Link> lead =
                facts.parentsBy(choices.keySet()).stream().findFirst();
        List<String> taken = lead.map(link -> link.relation().by()).orElse(List.of());
        Expression rest = where.only(test -> test.attributes().stream()
                .noneMatch(
                        name -> taken.contains(name) && !test.choicesFor(name).isEmpty()));
        if (lead.isEmpty()) {
            requireDivided(facts, rest);
        }
        return lead.map(link -> counts.childrenBy(link).times(listed.applyAsDouble(taken)))
                .orElseGet(() -> Mix.of(counts.of(mapping)))
                .times(shareOf(mapping, rest));
    }

    /** The items of a table that hold what matches, which for an embedded entity are its hosts. */
    public Mix holding(Mapping mapping, Expression where) {
        return mapping.embedding()
                .map(inside -> {
                    Mix hosts = matching(inside.host(), ofHost(inside, where));
                    return ofHost(inside, where).isAlways() && !where.isAlways()
                            ? matching(mapping, where).map(elements -> Math.min(elements, hosts.mean()))
                            : hosts;
                })
                .orElseGet(() -> matching(mapping, where));
    }

    public double elementsOfOne(Mapping embedded) {
        Embedding inside = embedded.embedding().orElseThrow();
        return inside.isSingle() ? 1 : counts.of(embedded) / Math.max(1, counts.of(inside.host()));
    }

    public double shareOf(Mapping mapping, Expression where) {
        Facts facts = Facts.of(mapping, counts.mappings());
        return where.conjuncts().stream()
                .mapToDouble(test -> knownShareOf(facts, test).orElseGet(() -> {
                    assumed.accept(
                            "At most: nothing says how many of %s meet %s.".formatted(mapping.name(), test.text()));
                    return 1;
                }))
                .reduce(1, (one, other) -> one * other);
    }

    /** What an item must meet to be in a table or index. */
    public static Expression membership(Mapping mapping, Source source) {
        return source.index() instanceof String index
                ? Expression.allOf(mapping
                                .keys()
                                .attributesIn(mapping.table().keyOf(source).names())
                                .stream()
                                .<Expression>map(name -> new Expression.HasValue(Term.own(name)))
                                .toList())
                        .and(mapping.keys().conditionOf(index))
                : Expression.always();
    }

    /** The items of a table or index that meet a condition. What that tests already is not counted twice. */
    public Mix matchingIn(Source source, Mapping mapping, Expression where) {
        return holding(mapping, where)
                .times(shareOf(
                        mapping,
                        membership(mapping, source)
                                .only(test -> !where.attributes().containsAll(test.attributes()))));
    }

    /** An entity's items in one collection, or in the one of the commonest values. */
    public Mix collection(Source source, Mapping mapping, boolean commonest) {
        Facts facts = Facts.of(mapping, counts.mappings());
        return matchingIn(
                source,
                mapping,
                Expression.allOf(mapping
                        .keys()
                        .attributesIn(mapping.table().keyOf(source).partition())
                        .stream()
                        .map(name -> Expression.equal(
                                Term.own(name),
                                facts.sharesOf(name).keySet().stream()
                                        .filter(value -> commonest && admits(membership(mapping, source), name, value))
                                        .<Term>map(Term.Literal::new)
                                        .findFirst()
                                        .orElse(new Term.Parameter(name))))
                        .toList()));
    }

    /** Whether a value is possible under those tests of a condition that are about its attribute alone. */
    static boolean admits(Expression condition, String name, Value value) {
        return Binder.CLOSED.holds(
                condition.only(test -> test.attributes().equals(List.of(name))), Item.of(name, value));
    }

    /** With no parent to go by, "all of them" would be no bound worth having. */
    private void requireDivided(Facts facts, Expression where) {
        where.conjuncts().stream()
                .filter(test -> !test.equalities().isEmpty()
                        && knownShareOf(facts, test).isEmpty())
                .findFirst()
                .ifPresent(test -> {
                    throw new CannotJudge("the values of %s.%s"
                            .formatted(facts.mapping().name(), test.attributes().getFirst()));
                });
    }

    private OptionalDouble knownShareOf(Facts facts, Expression test) {
        if (test.attributes().size() != 1) {
            return test.attributes().isEmpty() ? OptionalDouble.of(1) : OptionalDouble.empty();
        }
        String name = test.attributes().getFirst();
        Map<Value, Double> shares = facts.sharesOf(name);
        int choices = test.choicesFor(name).size();
        OptionalDouble ofThoseWithIt;
        if (test instanceof Expression.Not(Expression.HasValue _)) {
            return OptionalDouble.of(1 - facts.presenceOf(name));
        } else if (test instanceof Expression.HasValue) {
            ofThoseWithIt = OptionalDouble.of(1);
        } else if (!shares.isEmpty()
                && test.leaves().allMatch(leaf -> leaf instanceof Term.Own || leaf instanceof Term.Literal)) {
            ofThoseWithIt = OptionalDouble.of(shares.entrySet().stream()
                    .filter(share -> admits(test, name, share.getKey()))
                    .mapToDouble(Map.Entry::getValue)
                    .sum());
        } else {
            ofThoseWithIt = choices > 0
                            || (test instanceof Expression.BeginsWith
                                    && facts.daysOf(name).isPresent())
                    ? valuesOf(facts, name).stream()
                            .map(values -> Math.min(1, Math.max(1, choices) / values))
                            .findFirst()
                    : OptionalDouble.empty();
        }
        return ofThoseWithIt.stream()
                .map(share -> share * facts.presenceOf(name))
                .findFirst();
    }

    /** How many different values an attribute has. */
    private OptionalDouble valuesOf(Facts facts, String name) {
        if (!facts.sharesOf(name).isEmpty()) {
            return OptionalDouble.of(facts.sharesOf(name).size());
        }
        Optional<Attribute> attribute = facts.mapping().attribute(name);
        return Stream.<Supplier<DoubleStream>>of(
                        () -> facts.parentsBy(List.of(name)).stream().mapToDouble(link -> counts.of(link.parent())),
                        () -> facts.daysOf(name).stream().map(days -> counts.horizonDays() / days),
                        () -> attribute
                                .filter(own -> own.type().isId()
                                        || own.type() == AttributeType.TIMESTAMP
                                        || facts.nameOne(List.of(name)))
                                .stream()
                                .mapToDouble(_ -> counts.of(facts.mapping())),
                        () -> attribute.stream().mapToDouble(Census::valuesOf).filter(Double::isFinite))
                .flatMapToDouble(Supplier::get)
                .map(values -> Math.max(1, values))
                .findFirst();
    }

    private static Expression ofHost(Embedding inside, Expression where) {
        return where.only(test -> inside.outer().keySet().containsAll(test.attributes()))
                .map(leaf -> leaf instanceof Term.Own own
                        ? leaf.renamed(own.attribute(), inside.outer().getOrDefault(own.attribute(), own.attribute()))
                        : leaf);
    }
}
