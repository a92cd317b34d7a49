package dev.keyloom.exchange.code.layer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What an update does to its item, with every index key that depends on it. */
final class Changes {
    private final Body body;
    private final EntityCode entity;
    private final Writing writing;
    private final Mapping mapping;
    private final Map<String, Code> known;

    /** The known values are those of the item before the update. */
    Changes(Body body, EntityCode entity, Writing writing, Map<String, Code> known) {
        this.body = body;
        this.entity = entity;
        this.writing = writing;
        this.mapping = writing.mapping();
        this.known = known;
    }

    /** The attributes that must not change between a read and the update, if a key needs a value that only the item has. */
    List<String> guardedByARead() {
        Set<String> unknown = Stream.concat(
                        writing.rekeyed().keySet().stream().flatMap(this::unknownInputsOf),
                        writing.rehashedShards().stream()
                                .flatMap(shard ->
                                        unknownInputsOfAttribute(shard.shards().by())))
                .collect(toCollection(LinkedHashSet::new));
        return Stream.concat(
                        unknown.stream().filter(mapping::isStored),
                        unknown.stream().allMatch(mapping::isStored)
                                ? Stream.empty()
                                : writing.rekeyed().keySet().stream())
                .toList();
    }

    /** All that is set to a value, or removed by an absent one. The function gives the values of the item as it was read. */
    Map<String, Code> assigned(Function<String, Code> read) {
        Function<String, Code> before = name -> known.get(name) instanceof Code value ? value : read.apply(name);
        Function<String, Code> after = entity.complete(name -> valueAfter(name, before));
        var set = new LinkedHashMap<String, Code>();
        writing.set().forEach((name, term) -> {
            if (term.isGiven() && isCarried(name)) {
                set.put(name, after.apply(name));
            }
        });
        removed().stream().filter(this::isCarried).forEach(name -> set.put(name, Code.absent()));
        writing.rehashedShards().forEach(shard -> set.put(shard.name(), after.apply(shard.name())));
        writing.rekeyed()
                .keySet()
                .forEach(key -> set.put(key, surelyGoes(key) ? Code.absent() : entity.carriedKey(key, after)));
        if (!entity.isEmbedded() && !writing.condition().conjuncts().contains(new Expression.ItemExists())) {
            // It may create its item, which must then be a whole one of its entity.
            mapping.attributes().stream()
                    .filter(this::isKnown)
                    .map(Attribute::name)
                    .filter(name -> mapping.isStored(name)
                            && !mapping.table().key().names().contains(name)
                            && !writing.step().changes().attributes().contains(name))
                    .forEach(name -> set.putIfAbsent(name, after.apply(name)));
            mapping.builtIndexKeys().stream()
                    .filter(key -> unknownInputsOf(key).findAny().isEmpty())
                    .forEach(key ->
                            set.putIfAbsent(key, surelyGoes(key) ? Code.absent() : entity.carriedKey(key, after)));
        }
        return set;
    }

    /** What is set to a term of the item's own values. */
    Map<String, Term> computed() {
        var computed = new LinkedHashMap<>(writing.set());
        computed.entrySet().removeIf(each -> each.getValue().isGiven() || !isCarried(each.getKey()));
        return computed;
    }

    Map<String, Code> added() {
        return Code.item(writing.add().keySet().stream().filter(this::isCarried).toList(), this::amountFor)
                .members();
    }

    /** The item after the update, where the program works that out itself. */
    Code appliedTo(Code item, Map<String, Code> assigned, Function<String, Code> own) {
        var all = new LinkedHashMap<>(assigned);
        computed().forEach((name, term) -> all.put(name, body.required(own).of(term)));
        added().forEach((name, amount) -> all.put(name, Code.call("addedTo", Type.ANY, own.apply(name), amount)));
        return Code.call("withChanges", Type.ITEM, item, new Code.ItemOf(all));
    }

    private Code valueAfter(String name, Function<String, Code> before) {
        if (writing.set().get(name) instanceof Term term) {
            return WriteSteps.valueOf(term, mapping.require(name), body.required(before));
        }
        if (writing.add().containsKey(name)) {
            return Code.call("addedTo", Type.ANY, before.apply(name), amountFor(name));
        }
        return removed().contains(name) ? Code.absent() : before.apply(name);
    }

    private Code amountFor(String name) {
        return WriteSteps.valueOf(requireNonNull(writing.add().get(name)), mapping.require(name), body.required(own -> {
            throw new DesignException("An amount to add cannot come from the item, as " + own + " does");
        }));
    }

    private Stream<String> unknownInputsOf(String key) {
        return surelyGoes(key)
                ? Stream.empty()
                : mapping.dependenciesOf(key).stream().flatMap(this::unknownInputsOfAttribute);
    }

    private Stream<String> unknownInputsOfAttribute(String name) {
        return writing.inputsOf(name).filter(input -> !isKnown(mapping.require(input)));
    }

    /** Whether the item leaves an index whatever the parameters are. */
    private boolean surelyGoes(String key) {
        Map<String, Value> after = mapping.complete(writing.literals());
        return !Collections.disjoint(mapping.keys().template(key).attributes(), removed())
                || mapping.keys().conditionFor(key).conjuncts().stream()
                        .anyMatch(test -> test.attributes().stream()
                                        .allMatch(name -> after.containsKey(name)
                                                || removed().contains(name))
                                && !Binder.CLOSED.holds(test, Item.of(after)));
    }

    private boolean isKnown(Attribute attribute) {
        return known.keySet().containsAll(mapping.inputsOf(List.of(attribute.name())));
    }

    private boolean isCarried(String name) {
        return entity.isEmbedded() || mapping.isStored(name);
    }

    private List<String> removed() {
        return writing.step().changes().remove();
    }
}
