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
import dev.keyloom.run.plan.Lookup;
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
        return matching(mapping, where, prefixesOf(mapping));
    }

    /** What a read asks for. The start of a time is as long as its key takes. */
    public Mix matching(Lookup lookup) {
        return matching(lookup.mapping(), lookup.where(), prefixesOf(lookup));
    }

    /** The items of a table that hold what matches, which for an embedded entity are its hosts. */
    public Mix holding(Mapping mapping, Expression where) {
        return holding(mapping, where, prefixesOf(mapping));
    }

    public Mix holding(Lookup lookup) {
        return holding(lookup.mapping(), lookup.where(), prefixesOf(lookup));
    }

    public double elementsOfOne(Mapping embedded) {
        Embedding inside = embedded.embedding().orElseThrow();
        return inside.isSingle() ? 1 : counts.of(embedded) / Math.max(1, counts.of(inside.host()));
    }

    public double shareOf(Mapping mapping, Expression where) {
        return shareOf(Facts.of(mapping, counts.mappings(), prefixesOf(mapping)), where);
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

    /** The items of a table or index that a condition on its key reaches. A key that holds a part of a time reaches all that have that part. */
    public Mix matchingIn(Source source, Mapping mapping, Expression where) {
        return matchingIn(
                source,
                mapping,
                where,
                Buckets.in(mapping, mapping.table().keyOf(source).names()));
    }

    /** An entity's items in one collection, or in the one of the commonest values. */
    public Mix collection(Source source, Mapping mapping, boolean commonest) {
        Facts facts = factsOfCollection(source, mapping);
        return matchingIn(source, mapping, oneCollection(source, mapping, facts, commonest), facts.buckets());
    }

    /** The most of them in one collection. A bound will not do, since it would pass for a limit that is reached. */
    public double largestCollection(Source source, Mapping mapping) {
        Facts facts = factsOfCollection(source, mapping);
        Expression key = oneCollection(source, mapping, facts, true);
        if (!facts.nameOne(key.attributes())) {
            List<String> ofParents = facts.parentsBy(key.attributes()).stream()
                    .findFirst()
                    .map(Ancestry::by)
                    .orElse(List.of());
            requireDivided(facts, key.only(test -> !ofParents.containsAll(test.attributes())));
        }
        return matchingIn(source, mapping, key, facts.buckets()).most();
    }

    /** Whether a value is possible under those tests of a condition that are about its attribute alone. */
    static boolean admits(Expression condition, String name, Value value) {
        return Binder.CLOSED.holds(
                condition.only(test -> test.attributes().equals(List.of(name))), Item.of(name, value));
    }

    private Mix matching(Mapping mapping, Expression where, Buckets buckets) {
        if (mapping.embedding().orElse(null) instanceof Embedding inside
                && !ofHost(inside, where).isAlways()) {
            Expression own = where.only(test ->
                    Collections.disjoint(test.attributes(), inside.outer().keySet()));
            return matching(inside.host(), ofHost(inside, where), buckets)
                    .times(own.equalities().isEmpty() ? elementsOfOne(mapping) * shareOf(mapping, own) : 1);
        }
        Facts facts = Facts.of(mapping, counts.mappings(), buckets);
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
        Optional<Ancestry> lead = facts.parentsBy(choices.keySet()).stream().findFirst();
        List<String> taken = lead.map(Ancestry::by).orElse(List.of());
        Expression rest = where.only(test -> test.attributes().stream()
                .noneMatch(
                        name -> taken.contains(name) && !test.choicesFor(name).isEmpty()));
        if (lead.isEmpty()) {
            requireDivided(facts, rest);
        }
        return lead.map(way -> counts.descendantsBy(way).times(listed.applyAsDouble(taken)))
                .orElseGet(() -> Mix.of(counts.of(mapping)))
                .times(shareOf(facts, rest));
    }

    private Mix holding(Mapping mapping, Expression where, Buckets buckets) {
        return mapping.embedding()
                .map(inside -> {
                    Mix hosts = matching(inside.host(), ofHost(inside, where), buckets);
                    return ofHost(inside, where).isAlways() && !where.isAlways()
                            ? matching(mapping, where, buckets).map(elements -> Math.min(elements, hosts.mean()))
                            : hosts;
                })
                .orElseGet(() -> matching(mapping, where, buckets));
    }

    private double shareOf(Facts facts, Expression where) {
        return where.conjuncts().stream()
                .mapToDouble(test -> knownShareOf(facts, test).orElseGet(() -> {
                    assumed.accept("At most: nothing says how many of %s meet %s."
                            .formatted(facts.mapping().name(), test.text()));
                    return 1;
                }))
                .reduce(1, (one, other) -> one * other);
    }

    /** What the condition tests already is not counted twice. */
    private Mix matchingIn(Source source, Mapping mapping, Expression where, Buckets buckets) {
        return holding(mapping, where, buckets)
                .times(shareOf(
                        mapping,
                        membership(mapping, source)
                                .only(test -> !where.attributes().containsAll(test.attributes()))));
    }

    private Facts factsOfCollection(Source source, Mapping mapping) {
        return Facts.of(
                mapping,
                counts.mappings(),
                Buckets.in(mapping, mapping.table().keyOf(source).partition()));
    }

    private static Expression oneCollection(Source source, Mapping mapping, Facts facts, boolean commonest) {
        return Expression.allOf(mapping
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
                .toList());
    }

    private static Buckets prefixesOf(Lookup lookup) {
        return Buckets.in(lookup.mapping(), lookup.key().names()).ofPrefixes();
    }

    /** Where no key is named, any may be meant. */
    private static Buckets prefixesOf(Mapping mapping) {
        return Buckets.in(mapping, mapping.keys().templates().keySet()).ofPrefixes();
    }

    /** With no parent to go by, "all of them" would be no bound worth having. */
    private void requireDivided(Facts facts, Expression where) {
        where.conjuncts().stream()
                .filter(test -> !test.equalities().isEmpty()
                        && knownShareOf(facts, test).isEmpty())
                .findFirst()
                .ifPresent(test -> {
                    throw new CannotJudge(Inputs.valuesOf(
                            facts.mapping().name(), test.attributes().getFirst()));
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
            OptionalDouble values = choices > 0
                    ? valuesOf(facts, name)
                    : test instanceof Expression.BeginsWith
                            ? countOf(facts.periodOfPrefix(name), facts.mapping())
                                    .findFirst()
                            : OptionalDouble.empty();
            ofThoseWithIt = values.stream()
                    .map(all -> Math.min(1, Math.max(1, choices) / all))
                    .findFirst();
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
                        () -> facts.parentsBy(List.of(name)).stream().mapToDouble(way -> counts.of(way.ancestor())),
                        () -> countOf(facts.periodOf(name), facts.mapping()),
                        () -> attribute
                                .filter(own -> (own.type().isId() && !facts.groupsBy(own))
                                        || own.type() == AttributeType.TIMESTAMP
                                        || facts.nameOne(List.of(name)))
                                .stream()
                                .mapToDouble(_ -> counts.of(facts.mapping())),
                        () -> attribute.stream().mapToDouble(Census::valuesOf).filter(Double::isFinite))
                .flatMapToDouble(Supplier::get)
                .map(values -> Math.max(1, values))
                .findFirst();
    }

    private DoubleStream countOf(Optional<Period> period, Mapping mapping) {
        return period.stream().mapToDouble(each -> each.countIn(counts.daysOf(mapping)));
    }

    private static Expression ofHost(Embedding inside, Expression where) {
        return where.only(test -> inside.outer().keySet().containsAll(test.attributes()))
                .map(leaf -> leaf instanceof Term.Own own
                        ? leaf.renamed(own.attribute(), inside.outer().getOrDefault(own.attribute(), own.attribute()))
                        : leaf);
    }
}
