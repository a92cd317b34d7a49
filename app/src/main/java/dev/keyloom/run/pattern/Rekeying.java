package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An update that also sets or removes every index key that depends on what it changes. If such a key needs a value that
 * the caller has not given, the item is read first, and the update holds only while that value stays the same.
 */
final class Rekeying {
    private final Writing writing;
    private final Mapping mapping;
    private final Map<String, Value> known;
    private final List<Update.Action> changes;

    /** The known values are of the item as it is before the update. */
    Rekeying(Writing writing, Map<String, Value> known, Binder binder) {
        this.writing = writing;
        this.mapping = writing.mapping();
        this.known = known;
        this.changes = changesOf(writing, binder);
    }

    /** What an update does to the attributes, without its keys. */
    static List<Update.Action> changesOf(Writing writing, Binder binder) {
        var changes = new ArrayList<Update.Action>();
        writing.set()
                .forEach((name, term) -> changes.add(
                        term.isGiven()
                                ? assignment(name, stored(writing.mapping(), name, binder.valueOf(term, Item.EMPTY)))
                                : new Update.Assign(Path.of(name), binder.operand(term))));
        writing.add()
                .forEach((name, term) -> changes.add(new Update.Add(
                        Path.of(name),
                        requireNonNullElse(
                                stored(writing.mapping(), name, binder.valueOf(term, Item.EMPTY)), NullValue.NULL))));
        writing.step().changes().remove().forEach(name -> changes.add(new Update.Remove(Path.of(name))));
        return changes;
    }

    /** The index keys that are made from, or depend on, something that an update changes. */
    static List<String> keysAffectedBy(Writing writing) {
        Mapping mapping = writing.mapping();
        return mapping.builtIndexKeys().stream()
                .filter(key -> !Collections.disjoint(
                        mapping.dependenciesOf(key), writing.step().changes().attributes()))
                .toList();
    }

    Write update(Item key, Condition condition, Supplier<Optional<Hit>> reader) {
        List<String> affected = keysAffectedBy(writing);
        Set<String> unknown =
                affected.stream().flatMap(this::unknownInputsOf).collect(toCollection(LinkedHashSet::new));
        var before = new LinkedHashMap<>(known);
        var conditions = new ArrayList<>(condition.terms());
        if (!unknown.isEmpty()) {
            Optional<Hit> stored = reader.get();
            stored.ifPresent(hit -> hit.values().toMap().forEach(before::putIfAbsent));
            (unknown.stream().allMatch(mapping::isStored)
                            ? unknown.stream()
                            : Stream.concat(unknown.stream().filter(mapping::isStored), affected.stream()))
                    .forEach(name -> conditions.add(stored.map(hit -> hit.item().get(name))
                            .map(value -> Condition.equal(name, value))
                            .orElseGet(() -> new Condition.Not(new Condition.Exists(Path.of(name))))));
        }
        Map<String, Value> after = after(before);
        var actions = new ArrayList<>(changes.stream()
                .filter(action -> mapping.isStored(action.path().attribute()))
                .toList());
        affected.forEach(name -> actions.add(assignment(name, mapping.keyValue(name, after))));
        writing.rehashedShards().forEach(shard -> actions.add(assignment(shard.name(), after.get(shard.name()))));
        if (!writing.condition().conjuncts().contains(new Expression.ItemExists())) {
            fillInNewItem(after, actions);
        }
        return new Write.UpdateItem(mapping.table().name(), key, new Update(actions), Condition.allOf(conditions));
    }

    /** An update that may create its item writes all that is known of it, so that the item is a whole one of its entity. */
    private void fillInNewItem(Map<String, Value> after, List<Update.Action> actions) {
        Set<String> taken =
                actions.stream().map(action -> action.path().attribute()).collect(toCollection(HashSet::new));
        taken.addAll(mapping.table().key().names());
        known.forEach((name, value) -> {
            if (mapping.isStored(name) && taken.add(name)) {
                actions.add(assignment(name, value));
            }
        });
        mapping.builtIndexKeys().stream()
                .filter(key -> unknownInputsOf(key).findAny().isEmpty() && taken.add(key))
                .forEach(key -> actions.add(assignment(key, mapping.keyValue(key, after))));
    }

    /** A key that is surely going to be removed needs nothing. */
    private Stream<String> unknownInputsOf(String key) {
        Map<String, Value> after = after(known);
        Expression condition = mapping.keys().conditionFor(key);
        boolean goes = !Collections.disjoint(
                        mapping.keys().template(key).attributes(),
                        writing.step().changes().remove())
                || condition.conjuncts().stream()
                        .anyMatch(test -> test.attributes().stream()
                                        .flatMap(this::unknownInputsOfAttribute)
                                        .findAny()
                                        .isEmpty()
                                && !Binder.CLOSED.holds(test, Item.of(after)));
        return goes ? Stream.empty() : mapping.dependenciesOf(key).stream().flatMap(this::unknownInputsOfAttribute);
    }

    private Stream<String> unknownInputsOfAttribute(String name) {
        return writing.inputsOf(name).filter(input -> !known.containsKey(input));
    }

    /** The values after the update, as far as they follow from some values before it. */
    private Map<String, Value> after(Map<String, Value> before) {
        List<Update.Action> possible = changes.stream()
                .filter(action -> !(action instanceof Update.Assign(var _, var value))
                        || value.paths().allMatch(path -> before.containsKey(path.attribute())))
                .toList();
        Map<String, Value> after = new Update(possible).applyTo(Item.of(before)).toMap();
        after.keySet()
                .removeIf(name ->
                        mapping.attribute(name).filter(Attribute::isComputed).isPresent());
        return mapping.complete(after);
    }

    private static @Nullable Value stored(Mapping mapping, String attribute, @Nullable Value value) {
        return value == null ? null : mapping.require(attribute).type().fromPlain(value);
    }

    static Update.Action assignment(String name, @Nullable Value value) {
        return value == null
                ? new Update.Remove(Path.of(name))
                : new Update.Assign(Path.of(name), new Operand.Literal(value));
    }
}
