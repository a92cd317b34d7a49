package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.plan.Planner;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A put, an update, a delete or a check.
 *
 * @param values for a put, a term for each attribute. For the others, those that are known of the item, its key's among them
 * @param madeUp the attributes among the values that get a fresh or a default value if their term has none
 * @param condition what the stored item must meet
 * @param elements for an embedded entity, which of those in its host are meant
 */
public record Writing(
        Request step,
        Expression when,
        Mapping mapping,
        Map<String, Term> values,
        Set<String> madeUp,
        Map<String, Term> set,
        Map<String, Term> add,
        Expression condition,
        Expression elements)
        implements Instruction {
    private static final String ETAG = "_etag";

    static Writing compile(Request request, String each, Expression intended, Mappings mappings, Symbols symbols) {
        Mapping mapping = mappings.require(request.entities().getFirst());
        Planner.requireKeys(mapping);
        List<String> naming = Stream.concat(mapping.keyInputs().stream(), ownIdentityOf(mapping).stream())
                .toList();
        Expression when = symbols.guard(request.when());
        Expression where = request.given().equalities().and(ExpressionReader.condition(request.where()));
        where.attributes().forEach(mapping::require);
        boolean isPut = request.kind() == Request.Kind.PUT;
        Map<String, Term> values = where.equalities();
        if (isPut && values.size() < where.conjuncts().size()) {
            throw new DesignException(
                    "A put has no item to take a value from. Write text in single quotes, and a parameter as :name");
        }
        Map<String, Term> intendedKey = intended.equalities();
        intendedKey.keySet().retainAll(naming);
        intendedKey.forEach(values::putIfAbsent);
        var madeUp = new HashSet<String>();
        for (Attribute attribute : isPut
                ? mapping.attributes()
                : naming.stream().map(mapping::require).toList()) {
            String name = attribute.name();
            if (!attribute.isComputed() && !values.containsKey(name)) {
                values.put(
                        name,
                        isPut && attribute.counts().isPresent()
                                ? new Term.Literal(Value.of(0))
                                : symbols.byName(name, each));
            }
            boolean picksShard = request.kind() == Request.Kind.UPDATE && attribute.type() == AttributeType.SHARD;
            if (picksShard || (isPut && FreshValues.canMake(attribute, mapping, mappings))) {
                madeUp.add(name);
            }
            boolean optional = isPut
                    && attribute.is(Attribute.Trait.OPTIONAL)
                    && !mapping.keyInputs().contains(name);
            if (values.get(name) instanceof Term.Parameter(var parameter) && (optional || madeUp.contains(name))) {
                symbols.allowAbsent(parameter);
            }
        }
        Assignments changes = request.changes();
        requireSound(changes, request, mapping);
        Map<String, Term> set = changes.set().terms();
        Map<String, Term> add = changes.add().terms();
        Stream.of(values, set, add)
                .forEach(terms -> terms.forEach((name, term) -> {
                    requireFit(term, mapping.require(name));
                    symbols.use(term, mapping, name);
                }));
        Optional<Term> etag = etagIn(request, mapping);
        if (etag.orElse(null) instanceof Term.Earlier earlier) {
            symbols.result(earlier.result());
        } else if (etag.orElse(null) instanceof Term.Parameter parameter) {
            symbols.allowAbsent(parameter.name());
            symbols.use(parameter, Optional.of(AttributeType.STRING), Optional.empty());
        }
        Expression stated = ExpressionReader.condition(request.condition());
        Expression written = etag.isEmpty()
                ? stated
                : new Expression.ItemExists()
                        .and(stated.only(test -> !test.equalities().containsKey(ETAG)));
        Expression condition = mapping.embedding().isPresent()
                ? written
                : stored(written.and(isPut ? Expression.always() : beyondKey(where, mapping)), mapping, values);
        mapping.embedding().ifPresent(_ -> symbols.use(where, mapping));
        symbols.use(condition, mapping);
        if (request.kind() == Request.Kind.CHECK && condition.isAlways()) {
            throw new DesignException("A check needs a condition");
        }
        return new Writing(
                request, when, mapping, values, madeUp, set, add, condition, elementsOf(mapping, isPut, where, values));
    }

    Writing onlyIfItExists() {
        return new Writing(
                step, when, mapping, values, madeUp, set, add, new Expression.ItemExists().and(condition), elements);
    }

    /** The ETag that its document must still have. That is no attribute, and so no part of its {@link #condition}. */
    public Optional<Term> etag() {
        return etagIn(step, mapping);
    }

    /** The attributes of the item as it was from which one's value follows after it. */
    public Stream<String> inputsOf(String attribute) {
        return set.get(attribute) instanceof Term term
                ? term.leaves()
                        .flatMap(leaf -> leaf instanceof Term.Own own ? Stream.of(own.attribute()) : Stream.empty())
                : Stream.of(attribute).filter(own -> !step.changes().remove().contains(own));
    }

    /** The stored shard numbers that follow from an attribute which it changes. */
    public List<Attribute> rehashedShards() {
        return mapping.attributes().stream()
                .filter(shard -> shard.isComputed()
                        && shard.constant().isEmpty()
                        && mapping.isStored(shard.name())
                        && step.changes().attributes().contains(shard.shards().by()))
                .toList();
    }

    private static Optional<Term> etagIn(Request request, Mapping mapping) {
        return mapping.table()
                .container()
                .filter(_ -> mapping.embedding().isEmpty())
                .map(_ -> ExpressionReader.condition(request.condition())
                        .equalities()
                        .get(ETAG));
    }

    /** Whether it puts an item that must not be there yet. */
    public boolean creates() {
        return step.kind() == Request.Kind.PUT
                && mapping.embedding().isEmpty()
                && condition.conjuncts().stream()
                        .anyMatch(test -> test instanceof Expression.Not(var present)
                                && (present instanceof Expression.ItemExists
                                        || (present instanceof Expression.HasValue(var subject)
                                                && Stream.concat(
                                                                mapping.table().key().names().stream(),
                                                                mapping.identity().stream())
                                                        .anyMatch(subject::is))));
    }

    /** The attributes that it adds to, by an add or by a set from their own value. */
    public Stream<String> addedTo() {
        return Stream.concat(
                add.keySet().stream(),
                set.entrySet().stream()
                        .filter(change -> change.getValue().leaves().anyMatch(leaf -> leaf.is(change.getKey())))
                        .map(Map.Entry::getKey));
    }

    /** The values that its item is known to have afterwards, whatever the parameters are. */
    public Map<String, Value> literals() {
        var terms = new LinkedHashMap<>(condition.equalities());
        terms.putAll(values);
        terms.keySet().removeAll(step.changes().attributes());
        terms.putAll(set);
        return Bindings.literalsOf(terms);
    }

    /** The index keys that an update sets or removes, each with the attributes that it depends on. */
    public Map<String, List<String>> rekeyed() {
        var keys = new LinkedHashMap<String, List<String>>();
        Rekeying.keysAffectedBy(this).forEach(key -> keys.put(key, mapping.dependenciesOf(key)));
        return keys;
    }

    /** Whether its item may be read before it is written. */
    public boolean mayReadFirst() {
        return mapping.embedding().isPresent()
                || Rekeying.keysAffectedBy(this).stream().anyMatch(this::rebuildsFromStored);
    }

    /** Whether it builds a key anew from a value that only the stored item has. */
    public boolean rebuildsFromStored(String key) {
        return Rekeying.keysAffectedBy(this).contains(key)
                && mapping.dependenciesOf(key).stream()
                        .anyMatch(name ->
                                !values.containsKey(name) && !(set.get(name) instanceof Term term && term.isGiven()));
    }

    /** What tells the elements of one host apart. */
    private static List<String> ownIdentityOf(Mapping mapping) {
        return mapping.embedding().stream()
                .flatMap(inside -> mapping.identity().stream()
                        .filter(name -> !inside.outer().containsKey(name)))
                .toList();
    }

    /** A put into a list whose elements have no identity replaces none of them. */
    private static Expression elementsOf(Mapping mapping, boolean isPut, Expression where, Map<String, Term> values) {
        Expression identity = Expression.allOf(ownIdentityOf(mapping).stream()
                .map(name -> Expression.equal(Term.own(name), requireNonNull(values.get(name))))
                .toList());
        return !isPut
                ? identity.and(where)
                : identity.isAlways()
                                && mapping.embedding()
                                        .filter(Embedding::isSingle)
                                        .isEmpty()
                        ? new Expression.Not(identity)
                        : identity;
    }

    private static void requireSound(Assignments changes, Request request, Mapping mapping) {
        if (request.kind() == Request.Kind.UPDATE && changes.equals(Assignments.NONE)) {
            throw new DesignException("The update neither sets, adds nor removes anything");
        }
        for (String name : changes.attributes()) {
            if (mapping.require(name).isComputed() || mapping.keyInputs().contains(name)) {
                throw new DesignException(name + " is a constant or a part of the "
                        + mapping.target().table() + "'s key, which no update can change");
            }
        }
    }

    /** Text that was meant as a term would otherwise be stored in place of a number. */
    private static void requireFit(Term term, Attribute attribute) {
        AttributeType type = attribute.type();
        if (term instanceof Term.Literal(var value)
                && type != AttributeType.STRING
                && !(value instanceof NullValue)
                && type.fromPlain(value).type() != type.stored()) {
            throw new DesignException("%s is a %s, which %s is not%s"
                    .formatted(
                            attribute.name(),
                            type.label(),
                            term.text(),
                            value instanceof StringValue ? ". In a file, a term starts with =" : ""));
        }
    }

    /** What the key does not say has to be a condition. A value that lives only in index keys can only be taken on trust. */
    private static Expression beyondKey(Expression where, Mapping mapping) {
        Map<String, Term> taken = where.equalities();
        taken.keySet().removeIf(name -> !mapping.keyInputs().contains(name) && mapping.isStored(name));
        return where.only(conjunct -> conjunct.equalities().isEmpty()
                || !taken.entrySet().containsAll(conjunct.equalities().entrySet()));
    }

    /** A condition can test only what items carry. */
    private static Expression stored(Expression condition, Mapping mapping, Map<String, Term> known) {
        return condition.map(leaf -> {
            if (!(leaf instanceof Term.Own own)
                    || mapping.attribute(own.attribute()).isEmpty()
                    || mapping.isStored(own.attribute())) {
                return leaf;
            }
            if (known.get(own.attribute()) instanceof Term term) {
                return term;
            }
            throw new DesignException(own.attribute() + " lives only in keys, where a condition cannot test it");
        });
    }
}
