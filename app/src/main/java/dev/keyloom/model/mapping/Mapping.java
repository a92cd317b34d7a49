package dev.keyloom.model.mapping;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyParser;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entity in its table: how its values become an item, and how an item gives them back. */
public final class Mapping {
    /** Stands in while an entity's table is missing. It has no keys, so nothing is rendered. */
    private static final Table NO_TABLE = new Table("", new Key(List.of(), List.of()));

    private final Entity entity;
    private final Table table;
    private final SequencedMap<String, Attribute> attributes = new LinkedHashMap<>();
    private final EntityKeys keys;
    private final Optional<Embedding> embedding;
    private final UnaryOperator<Item> storedForm;

    /** The attributes are the entity's, with the types that they take from the entities that they reference. */
    Mapping(Entity entity, Optional<Table> table, List<Attribute> attributes, Optional<Embedding> embedding) {
        Entity keyed = embedding
                .map(inside -> inside.keyed(entity, attributes))
                .orElseGet(() -> entity.withAttributes(attributes));
        this.embedding = embedding;
        this.entity = entity;
        this.table = table.map(whole -> whole.withItems(List.of(), List.of())).orElse(NO_TABLE);
        this.storedForm = this.table.storedForm();
        this.keys = new EntityKeys(keyed, this.table);
        keyed.attributes().forEach(attribute -> this.attributes.put(attribute.name(), attribute));
    }

    public Entity entity() {
        return entity;
    }

    public String name() {
        return entity.name();
    }

    public boolean hasTable() {
        return !table.equals(NO_TABLE);
    }

    /** Its table, without the items. */
    public Table table() {
        return table;
    }

    public Target target() {
        return table.target();
    }

    /** Where its items are, if they are inside another entity's. Its keys are then those of that one. */
    public Optional<Embedding> embedding() {
        return embedding;
    }

    /** The entity whose stored items hold this one's, which is itself unless it is embedded. */
    public Mapping root() {
        return embedding.map(inside -> inside.host().root()).orElse(this);
    }

    public EntityKeys keys() {
        return keys;
    }

    public SequencedCollection<Attribute> attributes() {
        return Collections.unmodifiableSequencedCollection(attributes.sequencedValues());
    }

    public Optional<Attribute> attribute(String name) {
        return Optional.ofNullable(attributes.get(name));
    }

    /** The attribute, or a {@link DesignException} that says which there are. */
    public Attribute require(String name) {
        return attribute(name)
                .orElseThrow(() ->
                        new DesignException(Wording.unknown(name() + " has no attribute", name, attributes.keySet())));
    }

    /** The declared identity, or else what the table's key is made from. */
    public List<String> identity() {
        return entity.identity().isEmpty() ? keyInputs() : entity.identity();
    }

    /** Each set of attributes in which no two items may agree, as declared. */
    public Stream<List<String>> allUniqueSets() {
        return uniqueSetsWith(_ -> true);
    }

    /** Those that a design has to enforce. A random id needs no watching. */
    public List<List<String>> uniqueSets() {
        return uniqueSetsWith(attribute -> !attribute.type().isId()).toList();
    }

    private Stream<List<String>> uniqueSetsWith(Predicate<Attribute> isWanted) {
        return Stream.concat(
                        attributes.values().stream()
                                .filter(each -> each.is(Attribute.Trait.UNIQUE) && isWanted.test(each))
                                .map(each -> List.of(each.name())),
                        entity.constraints().stream().map(Constraint::unique))
                .filter(unique -> !unique.isEmpty())
                .distinct();
    }

    /** Whether the text that their templates start with leaves room for two entities to have one primary key. */
    public boolean keyMayMeet(Mapping other) {
        return table.name().equals(other.table.name())
                && table.key().names().stream().allMatch(key -> {
                    String own = keys().template(key).prefix();
                    String theirs = other.keys().template(key).prefix();
                    return own.startsWith(theirs) || theirs.startsWith(own);
                });
    }

    /** Whether its items go away by themselves. A container's time to live of -1 is only for those that have their own. */
    public boolean expires() {
        return Double.isFinite(daysKept())
                || (table.container().isPresent() && attributes.containsKey(table.expiryAttribute()));
    }

    /** For how long one of its items stays, which is infinite unless that is declared. */
    public double daysKept() {
        return entity.production()
                .keptDays()
                .map(BigDecimal::doubleValue)
                .or(() -> table.container().stream()
                        .flatMapToInt(options -> options.ttl().stream())
                        .filter(seconds -> seconds > 0)
                        .mapToObj(
                                seconds -> (double) seconds / Duration.ofDays(1).toSeconds())
                        .findFirst())
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Whether it is another entity, or a view of it. */
    public boolean standsFor(Mapping other) {
        return name().equals(other.name()) || entity.viewOf().equals(other.name());
    }

    /** Whether it has items of its own, and a template for each key of its table. */
    public boolean isKeyed() {
        return embedding.isEmpty() && hasTable() && !table.key().partition().isEmpty() && keys.covers(table.key());
    }

    /** The attributes that the table's key is made from. */
    public List<String> keyAttributes() {
        return keys.attributesIn(table.key().names());
    }

    /** Those that its partition key is made from. */
    public List<String> partitionAttributes() {
        return keys.attributesIn(table.key().partition());
    }

    /** The attributes that must be known to name an item. */
    public List<String> keyInputs() {
        return inputsOf(keyAttributes());
    }

    /** What must be given for some attributes to have values: nothing for a constant, and for a hashed shard what it hashes. */
    public List<String> inputsOf(List<String> names) {
        return names.stream()
                .map(this::require)
                .filter(attribute -> attribute.constant().isEmpty())
                .map(attribute -> attribute.isComputed() ? attribute.shards().by() : attribute.name())
                .filter(attributes::containsKey)
                .distinct()
                .toList();
    }

    /** What must be given to tell a key's value, and whether an item carries it. */
    public List<String> dependenciesOf(String key) {
        return inputsOf(
                Stream.concat(keys.template(key).attributes().stream(), keys.conditionFor(key).attributes().stream())
                        .toList());
    }

    /** The keys of indexes that are made from other attributes. */
    public List<String> builtIndexKeys() {
        return keys.templates().keySet().stream()
                .filter(key -> keys.isBuilt(key) && !table.key().names().contains(key))
                .toList();
    }

    /** An attribute in a few words: "ULID → Photo", "number, counts Like.photo". */
    public String describe(Attribute attribute) {
        String parents = entity.allRelations().stream()
                .filter(relation -> relation.by().contains(attribute.name()))
                .map(relation -> " → " + relation.to())
                .distinct()
                .collect(joining());
        return Stream.of(
                        Optional.of(attribute
                                        .constant()
                                        .map(PartiQlText::of)
                                        .orElse(attribute.type().label())
                                + parents),
                        attribute.counts().map(count -> "counts " + count.of()),
                        attribute.copies().map(copy -> "copies " + copy.of()),
                        Optional.of("optional").filter(_ -> attribute.is(Attribute.Trait.OPTIONAL)),
                        Optional.of("in keys only").filter(_ -> attribute.is(Attribute.Trait.UNSTORED)))
                .flatMap(Optional::stream)
                .collect(joining(", "));
    }

    /** Whether some values break a constraint. One that cannot be read is broken by none. */
    public boolean breaks(Constraint constraint, Item values) {
        try {
            return !Binder.CLOSED.holds(ExpressionReader.condition(constraint.holds()), values);
        } catch (DesignException unreadable) {
            return false;
        }
    }

    /** Whether an item carries the attribute under its own name. */
    public boolean isStored(String name) {
        return embedding.isEmpty()
                && !keys.isBuilt(name)
                && attribute(name)
                        .filter(attribute -> attribute.is(Attribute.Trait.UNSTORED))
                        .isEmpty();
    }

    /** Whether it makes the same items as another. */
    public boolean rendersAs(Mapping other) {
        return entity.equals(other.entity) && hasShapeOf(other);
    }

    /** Whether it makes the same item of the same values as another. */
    public boolean hasShapeOf(Mapping other) {
        return entity.keys().equals(other.entity.keys())
                && entity.sparse().equals(other.entity.sparse())
                && table.equals(other.table)
                && attributes.equals(other.attributes);
    }

    /** Values in the types that are stored, with those that follow from the design. */
    public SequencedMap<String, Value> complete(Map<String, Value> values) {
        var whole = new LinkedHashMap<String, Value>();
        attributes.forEach((name, attribute) -> attribute.constant().ifPresent(constant -> whole.put(name, constant)));
        values.forEach(whole::putIfAbsent);
        whole.replaceAll((name, value) -> attributes.get(name) instanceof Attribute attribute
                ? attribute.type().fromPlain(value)
                : value);
        for (Attribute attribute : attributes.values()) {
            if (attribute.type() == AttributeType.SHARD
                    && attribute.isComputed()
                    && Format.plain().render(whole.get(attribute.shards().by())) instanceof String hashed) {
                whole.put(attribute.name(), attribute.shards().of(hashed));
            }
        }
        return whole;
    }

    /** The item for some values. A key that they do not give is left out. */
    public Item render(Item values) {
        Map<String, Value> whole = complete(values.toMap());
        var item = new LinkedHashMap<String, Value>();
        table.key().names().forEach(key -> putKey(key, whole, item));
        whole.forEach((name, value) -> {
            if (isStored(name)) {
                item.put(name, value);
            }
        });
        keys.templates().keySet().stream()
                .filter(key -> !item.containsKey(key))
                .forEach(key -> putKey(key, whole, item));
        return storedForm.apply(Item.of(item));
    }

    /** What an item carries for a key, given complete values: nothing if they lack an attribute, or are left out of the index. */
    public @Nullable Value keyValue(String key, Map<String, Value> whole) {
        Expression condition = keys.conditionFor(key);
        boolean carried = !keys.isBuilt(key) || condition.isAlways() || Binder.CLOSED.holds(condition, Item.of(whole));
        return carried ? keys.render(key, whole) : null;
    }

    /** The values behind an item of this entity, as far as its attributes and its keys tell. */
    public Item valuesOf(Item item) {
        Map<String, Value> whole = item.toMap();
        Map<String, Value> stored = complete(storedIn(whole));
        Optional<Map<String, Value>> together =
                readInPart(whole, keys.templates().keySet(), stored);
        if (together.isPresent()) {
            return Item.of(complete(together.get()));
        }
        // A key that is ambiguous, or at odds with the others, does not hide what they say.
        Map<String, Value> values =
                readInPart(whole, table.key().names(), stored).orElse(stored);
        for (String key : keys.templates().keySet()) {
            values = readInPart(whole, List.of(key), values).orElse(values);
        }
        return Item.of(complete(values));
    }

    /** Sample values that render as exactly this item, if there are any. Where the keys do not tell a value, it is taken from earlier ones. */
    public Optional<Item> adopt(Item item, Item earlier) {
        Map<String, Value> kept = earlier.toMap();
        kept.keySet().removeIf(this::isStored);
        kept.putAll(storedIn(item.toMap()));
        return Stream.<Supplier<Map<String, Value>>>of(
                        () -> kept, () -> valuesOf(item).toMap())
                .map(values -> sampleValues(values.get(), earlier))
                .filter(values -> render(values).equals(item))
                .findFirst();
    }

    /** Values as the sample holds them: plain, without those that follow from the design, and in their earlier order. */
    public Item sampleValues(Map<String, Value> values, Item earlier) {
        var plain = new LinkedHashMap<String, Value>();
        attributes.forEach((name, attribute) -> {
            if (!attribute.isComputed() && values.get(name) instanceof Value value) {
                plain.put(name, AttributeType.toPlain(value));
            }
        });
        values.forEach((name, value) -> {
            if (!attributes.containsKey(name)) {
                plain.put(name, AttributeType.toPlain(value));
            }
        });
        return ItemEdits.inOrderOf(earlier, plain);
    }

    /** Values within the declared domains with which it would have some keys, if there are any. */
    public Optional<Map<String, Value>> valuesGiving(Item key) {
        return KeyParser.readAny(
                key.toMap().entrySet().stream()
                        .map(part ->
                                new KeyParser.Rendered(keys.template(part.getKey()), ValueText.of(part.getValue())))
                        .toList(),
                complete(Map.of()),
                spellings(Fit.DOMAIN));
    }

    /** What some of an item's keys say, given its other attributes. */
    public KeyParser.Reading read(Map<String, Value> item, Collection<String> keyNames, Fit fit) {
        return KeyParser.read(rendered(item, keyNames), complete(storedIn(item)), spellings(fit));
    }

    private Optional<Map<String, Value>> readInPart(
            Map<String, Value> item, Collection<String> keyNames, Map<String, Value> known) {
        return Stream.of(Fit.values())
                .flatMap(fit -> KeyParser.readInPart(rendered(item, keyNames), known, spellings(fit)).stream())
                .findFirst();
    }

    private List<KeyParser.Rendered> rendered(Map<String, Value> item, Collection<String> keyNames) {
        var rendered = new ArrayList<KeyParser.Rendered>();
        for (String key : keyNames) {
            if (keys.isBuilt(key) && item.get(key) instanceof Scalar value) {
                rendered.add(new KeyParser.Rendered(keys.template(key), value.text()));
            }
        }
        return rendered;
    }

    private KeyParser.Spellings spellings(Fit fit) {
        return (placeholder, spelling) -> fit.read(require(placeholder.attribute()), spelling);
    }

    private Map<String, Value> storedIn(Map<String, Value> item) {
        var stored = new LinkedHashMap<>(item);
        stored.keySet().removeIf(keys::isBuilt);
        return stored;
    }

    private void putKey(String key, Map<String, Value> whole, Map<String, Value> item) {
        if (keyValue(key, whole) instanceof Value value) {
            item.put(key, value);
        }
    }
}
