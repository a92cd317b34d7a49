package dev.keyloom.run.plan;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Key;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a condition on an entity's attributes fills in the key of one table or index. The key condition that comes
 * of it never misses an item. It may reach a few too many, which {@link #keeps} drops.
 */
public final class Lookup {
    private final Mapping mapping;
    private final Source source;
    private final Expression where;
    private final Map<String, List<Term>> given = new LinkedHashMap<>();
    private final List<String> fixed = new ArrayList<>();
    private final List<String> missing = new ArrayList<>();
    private final Set<Expression> answered = new HashSet<>();
    private final Set<Expression> caseBlind = new HashSet<>();
    private final List<KeyPart> open = new ArrayList<>();
    private @Nullable SortRange range;

    private Lookup(Mapping mapping, Source source, Expression where) {
        this.mapping = mapping;
        this.source = source;
        this.where = where;
    }

    /** For a query, which needs the partition key and uses as much of the sort key as it can. */
    public static Lookup ofCollection(Mapping mapping, Source source, Expression where) {
        var lookup = new Lookup(mapping, source, where);
        lookup.fillWhole(lookup.key().partition());
        lookup.key().sort().forEach(lookup::fillStart);
        lookup.answered.addAll(lookup.impliedByIndex().conjuncts());
        return lookup;
    }

    /** For a get, which needs the table's whole key. */
    public static Lookup ofItem(Mapping mapping, Expression where) {
        var lookup = new Lookup(mapping, Source.of(mapping.table().name()), where);
        lookup.fillWhole(lookup.key().names());
        return lookup;
    }

    /** For one key attribute of the table, whatever is known of the others. */
    public static Lookup ofKey(Mapping mapping, String key, Expression where) {
        var lookup = new Lookup(mapping, Source.of(mapping.table().name()), where);
        lookup.fillWhole(List.of(key));
        return lookup;
    }

    /** For a read whose key is not derived. */
    public static Lookup withoutKey(Mapping mapping, Source source, Expression where) {
        return new Lookup(mapping, source, where);
    }

    public Mapping mapping() {
        return mapping;
    }

    public Source source() {
        return source;
    }

    public Expression where() {
        return where;
    }

    public Key key() {
        return mapping.table().keyOf(source);
    }

    /** The attributes that the key needs and the condition does not give. */
    public List<String> missing() {
        return missing.stream().distinct().toList();
    }

    /** The attributes that fill the key, each with the values that it is gathered over. */
    public Map<String, List<Term>> given() {
        return Collections.unmodifiableMap(given);
    }

    /** The key attributes that are given whole, by name. */
    public List<String> fixed() {
        return List.copyOf(fixed);
    }

    /** What is asked of the first sort key that is not given whole. */
    public Optional<KeyRange> range() {
        return Optional.ofNullable(range).map(SortRange::outline);
    }

    /** The tests that an item can still fail when the key has reached it. A key of one placeholder leaves no doubt. */
    public Expression doubtful() {
        return where.only(conjunct -> !caseBlind.contains(conjunct)
                && !(answered.contains(conjunct)
                        && conjunct.attributes().stream()
                                .allMatch(name -> !yields(name)
                                        || (!conjunct.choicesFor(name).isEmpty() && isSpelledAlone(name)))));
    }

    /** Whether a key in one case answers a test, which then takes no notice of case. */
    public boolean isCaseBlind(Expression conjunct) {
        return caseBlind.contains(conjunct);
    }

    private boolean isSpelledAlone(String attribute) {
        return fixed.stream()
                .map(name -> mapping.keys().template(name).placeholders())
                .anyMatch(all -> all.size() == 1
                        && all.getFirst().attribute().equals(attribute)
                        && all.getFirst().format().isReversible());
    }

    /** Whether it names single items of the table. */
    public boolean isPoint() {
        return source.index() == null
                && missing.isEmpty()
                && fixed.size() == key().names().size();
    }

    /** How many keys it stands for: one for each shard, and for each value of an "in". */
    public long keyCount() {
        return given.values().stream()
                .mapToLong(List::size)
                .reduce(1, (product, size) -> Math.min(Integer.MAX_VALUE, product * size));
    }

    /** The parts of the condition that the key does not answer. */
    public Expression rest() {
        return where.only(conjunct -> !answered.contains(conjunct));
    }

    /** The parts of the condition that the key answers. */
    public Expression answered() {
        return where.only(answered::contains);
    }

    /** What the database can test of the rest. A query may not filter on its own key. */
    public Expression filter() {
        return rest().only(conjunct -> conjunct.attributes().stream()
                .allMatch(name -> mapping.isStored(name)
                        && new Coverage(mapping, source).projects(name)
                        && !key().names().contains(name)));
    }

    /** Whether an item that was read is one that was asked for. */
    public boolean keeps(Item values, Binder binder) {
        return where.conjuncts().stream()
                .allMatch(conjunct -> caseBlind.contains(conjunct)
                        || binder.holds(conjunct, values)
                        || (answered.contains(conjunct)
                                && conjunct.attributes().stream().noneMatch(values::has)));
    }

    /** The attributes that {@link #keeps} needs. A key that holds only a part of a value, such as its month, reaches too much. */
    List<String> tested() {
        return where.only(conjunct -> !caseBlind.contains(conjunct)
                        && !impliedByIndex().conjuncts().contains(conjunct))
                .attributes();
    }

    /** The parts of the condition that every item of a sparse index meets. */
    private Expression impliedByIndex() {
        return source.index() instanceof String index
                ? where.only(mapping.keys().conditionOf(index).conjuncts()::contains)
                : Expression.always();
    }

    /** Whether a read of this table or index gives an attribute's value, if only by way of a key. */
    public boolean yields(String attribute) {
        return new Coverage(mapping, source).yields(attribute);
    }

    /** Whether to read each collection backwards to get an order, or nothing if the key does not give that order. */
    public Optional<Boolean> descendingFor(Order order) {
        return directionOf(order)
                .or(() -> TimeOrder.of(mapping, order)
                        .filter(TimeOrder::isDeclared)
                        .flatMap(time -> directionOf(time.byId())));
    }

    private Optional<Boolean> directionOf(Order order) {
        Set<String> constant = where.equalities().keySet();
        List<Order.By> wanted = order.attributes().stream()
                .filter(by -> !constant.contains(by.attribute()))
                .toList();
        Iterator<KeyPart> parts = open.stream()
                .filter(part -> !constant.contains(part.attribute()))
                .iterator();
        for (Order.By by : wanted) {
            KeyPart part;
            // A coarse date may stand before the whole value, and does not disturb its order.
            do {
                part = parts.hasNext() ? parts.next() : null;
            } while (part != null && part.attribute().equals(by.attribute()) && part.rises() && !part.sorts());
            if (part == null
                    || !part.attribute().equals(by.attribute())
                    || !part.sorts()
                    || by.descending() != wanted.getFirst().descending()) {
                return Optional.empty();
            }
        }
        return Optional.of(!wanted.isEmpty() && wanted.getFirst().descending());
    }

    /** The attribute that its items come sorted by, if any. */
    public Optional<String> sortedBy() {
        return open.stream().findFirst().map(KeyPart::attribute);
    }

    /** The values that fill the key, once for each of its keys. Where one of them is not there, there is no key. */
    public List<Map<String, Value>> values(Binder binder) {
        List<Map<String, Value>> all = List.of(Map.of());
        for (var attribute : given.entrySet()) {
            List<Value> choices = attribute.getValue().stream()
                    .map(term -> binder.valueOf(term, Item.EMPTY))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            all = all.stream()
                    .flatMap(some -> choices.stream().<Map<String, Value>>map(value -> {
                        var more = new HashMap<>(some);
                        more.put(attribute.getKey(), value);
                        return more;
                    }))
                    .toList();
        }
        return all.stream().<Map<String, Value>>map(mapping::complete).toList();
    }

    /** The key attributes that are given whole. */
    public Item fixedKey(Map<String, Value> values) {
        var key = new LinkedHashMap<String, Value>();
        for (String name : fixed) {
            if (!(mapping.keys().render(name, values) instanceof Value value)) {
                throw DynamoException.invalid("%s cannot be made: %s is empty, or does not fit its format"
                        .formatted(name, Wording.list(mapping.keys().attributesIn(List.of(name)))));
            }
            key.put(name, value);
        }
        return Item.of(key);
    }

    /** The key condition for one set of values, or nothing if its range is empty. */
    public Optional<Condition> keyCondition(Map<String, Value> values, Binder binder) {
        var terms = new ArrayList<Condition>();
        fixedKey(values).toMap().forEach((name, value) -> terms.add(Condition.equal(name, value)));
        Optional<Condition> bounds = range == null ? Optional.of(Condition.always()) : range.condition(values, binder);
        return bounds.map(last -> Condition.allOf(
                Stream.concat(terms.stream(), last.terms().stream()).toList()));
    }

    /** The text that the first sort key of all its items starts with. */
    public String sortPrefix(Map<String, Value> values) {
        return key().sort().stream()
                .findFirst()
                .filter(name -> mapping.table().keyType(name) == ValueType.S)
                .map(name -> (fixed.contains(name)
                                ? mapping.keys().template(name)
                                : requireNonNull(range).prefix())
                        .render(values))
                .orElse("");
    }

    /** Whether it fills the partition key of the same table or index with the same text and parameters. */
    public boolean sharesCollectionWith(Lookup other) {
        return source.equals(other.source) && partition().equals(other.partition());
    }

    public List<KeyText> partition() {
        return describe(key().partition());
    }

    /** Each of some keys as it will be filled in. */
    public List<KeyText> describe(List<String> keys) {
        var spelling = new KeySpelling(mapping, given);
        return keys.stream()
                .flatMap(name -> fixed.contains(name)
                        ? Stream.of(new KeyText(
                                name, KeyText.EQUALS, spelling.of(mapping.keys().template(name))))
                        : Stream.ofNullable(range)
                                .filter(bounds -> bounds.key().equals(name))
                                .flatMap(bounds -> bounds.describe(spelling::of).stream()))
                .toList();
    }

    private void fillWhole(List<String> keys) {
        for (String name : keys) {
            for (KeyTemplate.Placeholder placeholder :
                    mapping.keys().template(name).placeholders()) {
                Attribute attribute = mapping.require(placeholder.attribute());
                if (fill(placeholder, conjunct -> wholeValuesIn(conjunct, placeholder))) {
                    continue;
                }
                if (attribute.type() == AttributeType.SHARD) {
                    given.put(
                            attribute.name(),
                            attribute.shards().all().stream()
                                    .<Term>map(Term.Literal::new)
                                    .toList());
                } else {
                    missing.add(attribute.name());
                }
            }
            fixed.add(name);
        }
    }

    private void fillStart(String name) {
        KeyTemplate template = mapping.keys().template(name);
        for (int position = 0; position < template.parts().size(); position++) {
            if (template.parts().get(position) instanceof KeyTemplate.Placeholder placeholder
                    && (range != null
                            || !fill(placeholder, conjunct -> conjunct.choicesFor(placeholder.attribute())))) {
                open.add(new KeyPart(mapping, name, position));
                if (range == null) {
                    range = new SortRange(open.getLast(), where);
                    answered.addAll(range.answered());
                    if (placeholder.format() instanceof Format.Cased) {
                        caseBlind.addAll(range.answered());
                    }
                }
            }
        }
        if (range == null) {
            fixed.add(name);
        }
    }

    /** Takes a placeholder's value from the condition or from the design, if either has it. */
    private boolean fill(KeyTemplate.Placeholder placeholder, Function<Expression, List<Term>> valuesIn) {
        Attribute attribute = mapping.require(placeholder.attribute());
        for (Expression conjunct : where.conjuncts()) {
            List<Term> values = valuesIn.apply(conjunct);
            // A second test of one attribute may disagree with the first, and so is left for afterwards.
            if (!values.isEmpty() && values.equals(given.computeIfAbsent(attribute.name(), _ -> values))) {
                answered.add(conjunct);
                if (placeholder.format() instanceof Format.Cased) {
                    caseBlind.add(conjunct);
                }
                return true;
            }
        }
        if (attribute.constant().isEmpty()
                && attribute.isComputed()
                && where.equalities().get(attribute.shards().by()) instanceof Term hashed) {
            given.putIfAbsent(attribute.shards().by(), List.of(hashed));
            return true;
        }
        // A shard that the partition key gathers over is known in the sort key as well.
        return attribute.constant().isPresent()
                || (attribute.type() == AttributeType.SHARD && given.containsKey(attribute.name()));
    }

    private static List<Term> wholeValuesIn(Expression conjunct, KeyTemplate.Placeholder placeholder) {
        // The start of a time is enough for a key that holds only its first parts.
        return conjunct instanceof Expression.BeginsWith(var subject, var prefix)
                        && subject.is(placeholder.attribute())
                        && prefix.isGiven()
                        && placeholder.format() instanceof Format.DateParts
                ? List.of(prefix)
                : conjunct.choicesFor(placeholder.attribute());
    }
}
