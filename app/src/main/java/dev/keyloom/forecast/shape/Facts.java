package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Choices;
import dev.keyloom.generate.Makeup;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;

/**
 * What the declarations say of an entity's attributes, as some of its keys hold them. A view has the attributes of its source,
 * and may add constants of its own.
 */
record Facts(Mapping mapping, Mapping asked, Mappings mappings, Buckets buckets) {
    static Facts of(Mapping mapping, Mappings mappings, Buckets buckets) {
        return new Facts(mappings.find(mapping.entity().viewOf()).orElse(mapping), mapping, mappings, buckets);
    }

    /** Whether values for these leave one item at most. A part of a time is no value for it, but may complete the table's key. */
    boolean nameOne(Collection<String> names) {
        List<String> whole = names.stream()
                .filter(name -> !buckets.periods().containsKey(name))
                .toList();
        Predicate<List<String>> given = key -> !key.isEmpty()
                && key.stream()
                        .allMatch(name -> whole.contains(name)
                                || mapping.attribute(name)
                                        .filter(Attribute::isComputed)
                                        .isPresent());
        return given.test(mapping.identity())
                || completeKey(names, whole)
                || mapping.allUniqueSets().anyMatch(given);
    }

    /** Whether an id in its key or its identity is that of something else, which many of its items may have in common. */
    boolean groupsBy(Attribute id) {
        return (mapping.identity().contains(id.name())
                        || mapping.keyAttributes().contains(id.name()))
                && !mappings.isOwnId(id, mapping);
    }

    /** The parents, or else their ancestors, that values for these pick, no two by one attribute. */
    List<Ancestry> parentsBy(Collection<String> names) {
        var left = new HashSet<>(names);
        return Ancestry.allOf(mapping, mappings)
                .sorted(Comparator.comparingInt((Ancestry way) -> -way.by().size())
                        .thenComparingInt(way -> way.path().size()))
                .filter(way -> left.containsAll(way.by()) && left.removeAll(way.by()))
                .toList();
    }

    /** The share of items for each value of an attribute that has few, the commonest first. */
    SequencedMap<Value, Double> sharesOf(String name) {
        return asked.attribute(name)
                .filter(own -> own.constant().isPresent())
                .or(() -> mapping.attribute(name))
                .map(attribute -> new Choices(attribute).shares())
                .orElseGet(LinkedHashMap::new);
    }

    /** The share of items that have an attribute at all. */
    double presenceOf(String name) {
        return Makeup.of(mapping, mappings).presenceOf(name);
    }

    /** What one value stands for, if the attribute is a date or the keys hold only parts of it. */
    Optional<Period> periodOf(String name) {
        return Optional.ofNullable(buckets.periods().get(name)).or(() -> dayOf(name));
    }

    /** What the start of a value stands for. */
    Optional<Period> periodOfPrefix(String name) {
        return Optional.ofNullable(buckets.prefixes().get(name)).or(() -> dayOf(name));
    }

    private Optional<Period> dayOf(String name) {
        return mapping.attribute(name).filter(Attribute::isDay).map(_ -> Period.DAY);
    }

    private boolean completeKey(Collection<String> names, List<String> whole) {
        if (mapping.embedding().isPresent()
                || !mapping.keys().covers(mapping.table().key())
                || !names.containsAll(mapping.keyInputs())) {
            return false;
        }
        Buckets inKey = Buckets.in(mapping, mapping.table().key().names());
        return mapping.keyInputs().stream()
                .allMatch(name -> whole.contains(name)
                        || Objects.equals(
                                inKey.periods().get(name), buckets.periods().get(name)));
    }
}
