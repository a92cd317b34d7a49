package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.reshape.Layouts;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Looks for values with which one entity's key is also another's. */
final class KeyCollision {
    private KeyCollision() {}

    static Stream<Finding> in(Design design) {
        List<Mapping> all = design.keyed().toList();
        // Of several with one key, each is held against the first, and not against every other.
        var reported = new HashSet<Subject>();
        return Rules.byCause(Design.each(
                        all.stream()
                                .flatMap(one -> all.stream()
                                        .filter(other -> !other.equals(one) && one.keyMayMeet(other))
                                        .map(other -> List.of(one, other))),
                        pair -> Stream.concat(
                                        candidates(design.probeOf(pair.getFirst()), pair.getLast()),
                                        design.forecast().shapeOf(pair.getFirst()).specimens().stream()
                                                .map(values -> new Probe(pair.getFirst(), values)))
                                .flatMap(probe ->
                                        collision(probe, design.probeOf(pair.getLast()), design.mappings()).stream())
                                .findFirst()))
                .stream()
                .filter(finding -> reported.add(finding.subject()));
    }

    /** A typical item, and then each of its attributes as each word of the other's templates. */
    private static Stream<Probe> candidates(Probe typical, Mapping other) {
        List<String> words = Probe.literalsOf(templatesOf(other))
                .flatMap(text -> Stream.of(text.split("[^\\p{L}\\p{N}_]+")))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
        return Stream.concat(
                Stream.of(typical),
                typical.mapping().keyInputs().stream()
                        .flatMap(name -> Stream.concat(
                                        words.stream().map(Value::of),
                                        typical.mapping().require(name).domain().values().stream())
                                .flatMap(value -> typical.with(name, value).stream())));
    }

    private static Optional<Finding> collision(Probe one, Probe typical, Mappings mappings) {
        Mapping other = typical.mapping();
        Key key = other.table().key();
        return other.valuesGiving(one.keys().only(key.names()))
                .filter(values -> !restsOnChance(one, other, values, mappings))
                .map(values -> {
                    var twin = new Probe(other, ItemEdits.overlay(typical.values(), Item.of(values)));
                    List<String> separators = Probe.separatorsOf(templatesOf(one.mapping()));
                    Optional<Finding> swallowed = templatesOf(other)
                            .filter(template -> template.parts().size() > 1)
                            .flatMap(template -> template.attributes().stream())
                            .flatMap(name -> separators.stream()
                                    .filter(sign -> other.require(name).type() == AttributeType.STRING
                                            && twin.textOf(name).contains(sign)
                                            && !one.values()
                                                    .toMap()
                                                    .containsValue(twin.values().get(name)))
                                    .map(sign -> DelimiterInValue.finding(
                                            other,
                                            name,
                                            sign,
                                            "so its key can be that of "
                                                    + one.mapping().name())))
                            .findFirst();
                    String last = key.names().getLast();
                    return swallowed
                            .orElseGet(() -> Finding.of(
                                            Rule.KEY_COLLISION,
                                            one.mapping()
                                                    .keys()
                                                    .outlineOf(key.names())
                                                    .equals(other.keys().outlineOf(key.names())),
                                            new Subject.OfEntity(other.name(), last, null),
                                            "%s and %s can have one key, so one would overwrite or block the other"
                                                    .formatted(one.mapping().name(), other.name()))
                                    .withCause(Rules.sameKeyOf(
                                            Stream.of(one.mapping().name(), other.name())))
                                    .withFix(Optional.of(last)
                                            .filter(name -> other.keys().isBuilt(name)
                                                    && other.table().keyType(name) == ValueType.S)
                                            .map(name -> Fix.inEntity(
                                                    "Start %s with a prefix".formatted(name),
                                                    other.name(),
                                                    entity -> EntityEdits.setKey(
                                                            entity,
                                                            other.table(),
                                                            name,
                                                            Layouts.prefixOf(other.name())
                                                                    + other.target()
                                                                            .keySeparator()
                                                                    + other.keys()
                                                                            .template(name)
                                                                            .text())))))
                            .shownBy(one.describe(key), twin.describe(key))
                            .withWitnesses(List.of(one.witness(), twin.witness()));
                });
    }

    /** A random id that an item is given meets no other value, unless that points to it, or two keys take it under one name. */
    private static boolean restsOnChance(Probe one, Mapping other, Map<String, Value> values, Mappings mappings) {
        BiPredicate<Mapping, String> isFresh = (mapping, name) -> mappings.isOwnId(mapping.require(name), mapping)
                && (name.equals(Table.ID)
                        || !other.keyInputs().contains(name)
                        || !one.mapping().keyInputs().contains(name));
        return other.keyInputs().stream().anyMatch(name -> isFresh.test(other, name))
                || one.mapping().keyInputs().stream()
                        .filter(name -> isFresh.test(one.mapping(), name))
                        .anyMatch(id -> values.entrySet().stream()
                                .noneMatch(held ->
                                        other.require(held.getKey()).type().isId()
                                                && held.getValue()
                                                        .equals(one.values().get(id))));
    }

    private static Stream<KeyTemplate> templatesOf(Mapping mapping) {
        return mapping.table().key().names().stream().map(mapping.keys()::template);
    }
}
