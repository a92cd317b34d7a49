package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.Key;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.reshape.Layouts;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

final class KeyNotUnique {
    private KeyNotUnique() {}

    static Stream<Finding> in(Design design) {
        return Design.each(
                design.keyed(),
                mapping -> of(mapping, design)
                        .or(() -> againstConstraint(mapping))
                        .or(() -> runTogether(design.probeOf(mapping)))
                        .or(() -> byTimeAlone(mapping, design)));
    }

    private static Optional<Finding> of(Mapping mapping, Design design) {
        Key key = mapping.table().key();
        List<String> whole = key.names().stream()
                .flatMap(name -> mapping.keys().template(name).placeholders().stream())
                .filter(part -> !(part.format() instanceof Format.DateParts parts)
                        || parts.isWhole(mapping.require(part.attribute()).type() == AttributeType.DATE))
                .map(KeyTemplate.Placeholder::attribute)
                .toList();
        List<String> lacking = identityOf(mapping, design.mappings()).stream()
                .filter(name -> !whole.contains(name) && !mapping.require(name).isComputed())
                .toList();
        if (lacking.isEmpty()
                || whole.stream()
                        .map(mapping::require)
                        .anyMatch(part -> part.is(Attribute.Trait.UNIQUE)
                                || design.mappings().isOwnId(part, mapping))
                || mapping.entity().constraints().stream()
                        .anyMatch(constraint ->
                                !constraint.unique().isEmpty() && whole.containsAll(constraint.unique()))) {
            return Optional.empty();
        }
        Probe one = design.probeOf(mapping);
        Optional<Probe> other = design.forecast().shapeOf(mapping).specimens().stream()
                .flatMap(values -> Stream.ofNullable(values.get(lacking.getFirst())))
                .flatMap(value -> one.with(lacking.getFirst(), value).stream())
                .filter(probe -> !probe.values().equals(one.values())
                        && probe.keyText(key).equals(one.keyText(key)))
                .findFirst();
        List<Probe> both = Stream.concat(Stream.of(one), other.stream()).toList();
        String last = key.names().getLast();
        return Optional.of(Finding.error(
                        Rule.KEY_NOT_UNIQUE,
                        new Subject.OfEntity(mapping.name(), last, null),
                        "The key lacks %s, so two items that differ only in that become one"
                                .formatted(Wording.list(lacking.stream()
                                        .map(name -> mapping.keyInputs().contains(name) ? "a part of " + name : name)
                                        .toList())))
                .withCause(Rules.sameKeyOf(Stream.of(mapping.name())))
                .withEvidence(
                        both.stream().map(probe -> probe.describe(key, lacking)).toList())
                .withWitnesses(both.stream().map(Probe::witness).toList())
                .withFix(Optional.of(last)
                        .filter(name ->
                                mapping.keys().isBuilt(name) && mapping.table().keyType(name) == ValueType.S)
                        .map(name -> Fix.inEntity(
                                "Add %s to %s".formatted(Wording.list(lacking), name),
                                mapping.name(),
                                entity -> EntityEdits.setKey(
                                        entity,
                                        mapping.table(),
                                        name,
                                        Layouts.template(
                                                mapping.keys().template(name).text(),
                                                mapping.target().keySeparator(),
                                                lacking))))));
    }

    /** Two values of changing width with nothing between them can trade a sign. */
    private static Optional<Finding> runTogether(Probe typical) {
        Mapping mapping = typical.mapping();
        Key key = mapping.table().key();
        return key.names().stream()
                .flatMap(name -> mapping.keys().template(name).parts().stream().gather(Gatherers.windowSliding(2)))
                .filter(pair -> pair.size() == 2 && pair.stream().allMatch(KeyTemplate.Placeholder.class::isInstance))
                .map(pair -> pair.stream()
                        .map(part -> ((KeyTemplate.Placeholder) part).attribute())
                        .toList())
                .flatMap(names -> Stream.of("1", "a", "A")
                        .map(sign -> Stream.of(List.of(sign, sign + sign), List.of(sign + sign, sign))
                                .flatMap(texts -> typical
                                        .with(names.getFirst(), texts.getFirst())
                                        .flatMap(probe -> probe.with(names.getLast(), texts.getLast()))
                                        .stream())
                                .toList()))
                .filter(both -> both.size() == 2
                        && both.getFirst().keyText(key).equals(both.getLast().keyText(key)))
                .findFirst()
                .map(both -> Finding.warning(
                                Rule.KEY_NOT_UNIQUE,
                                new Subject.OfEntity(mapping.name(), key.names().getLast(), null),
                                "Nothing parts two values in the key, so two items can become one")
                        .withCause(Rules.sameKeyOf(Stream.of(mapping.name())))
                        .withEvidence(
                                both.stream().map(probe -> probe.describe(key)).toList())
                        .withWitnesses(both.stream().map(Probe::witness).toList()));
    }

    private static Optional<Finding> againstConstraint(Mapping mapping) {
        return mapping.entity().constraints().stream()
                .filter(constraint ->
                        !constraint.many().isEmpty() && constraint.many().containsAll(mapping.keyInputs()))
                .findFirst()
                .map(constraint -> Finding.error(
                                Rule.KEY_NOT_UNIQUE,
                                new Subject.OfEntity(
                                        mapping.name(),
                                        mapping.table().key().names().getLast(),
                                        null),
                                "Many items may agree in %s, but the key has nothing else, so they become one"
                                        .formatted(Wording.list(constraint.many())))
                        .withCause(Rules.sameKeyOf(Stream.of(mapping.name()))));
    }

    /**
     * One reading of a sensor each second is sound, and two clicks in one are not. The identity tells which is meant. Without
     * one, an attribute beside the key that says whose the item is shows that two can meet, unless a part after the time may tell them apart.
     */
    private static Optional<Finding> byTimeAlone(Mapping mapping, Design design) {
        List<Attribute> parts =
                mapping.keyInputs().stream().map(mapping::require).toList();
        Optional<String> whose = mapping.attributes().stream()
                .filter(each -> !parts.contains(each)
                        && (each.type().isId()
                                || mapping.entity().allRelations().stream()
                                        .anyMatch(relation -> relation.by().contains(each.name()))))
                .map(Attribute::name)
                .findFirst();
        return parts.stream()
                .filter(part -> part.type() == AttributeType.TIMESTAMP
                        && mapping.entity().identity().isEmpty()
                        && parts.stream().noneMatch(other -> design.mappings().isOwnId(other, mapping)))
                .findFirst()
                .map(time -> whose.filter(_ -> time.equals(parts.getLast()))
                        .map(other -> Finding.warning(
                                        Rule.KEY_NOT_UNIQUE,
                                        new Subject.OfEntity(
                                                mapping.name(),
                                                mapping.table().key().names().getLast(),
                                                null),
                                        "Two items with the same %s and another %s become one. Add an id to the key, or declare its identity"
                                                .formatted(time.name(), other))
                                .shownBy(design.probeOf(mapping)
                                                .describe(mapping.table().key()) + ", whatever its " + other)
                                .withCause(Rules.sameKeyOf(Stream.of(mapping.name()))))
                        .orElseGet(() -> Finding.notChecked(
                                Subject.OfEntity.whole(mapping),
                                "That no two have the same " + time.name(),
                                "its identity")));
    }

    /** Without a declared one, an id of its own tells items apart, and so does whatever may repeat. */
    private static List<String> identityOf(Mapping mapping, Mappings mappings) {
        return !mapping.entity().identity().isEmpty()
                ? mapping.identity()
                : mapping.attributes().stream()
                        .filter(each -> mappings.isOwnId(each, mapping)
                                && mapping.keyInputs().stream()
                                        .anyMatch(name -> mapping.require(name).type() == AttributeType.TIMESTAMP))
                        .map(Attribute::name)
                        .limit(1)
                        .toList();
    }
}
