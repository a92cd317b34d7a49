package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Generator;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.Format;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** What the declarations say of some of an entity's attributes. A view has those of its source. */
record Facts(Mapping mapping, Mappings mappings) {
    private static final List<Double> DAYS_OF_PARTS =
            List.of(365.0, Counts.DAYS_A_MONTH, 1.0, 1.0 / 24, 1.0 / 24 / 60, 1.0 / 24 / 3600, 1.0 / 24 / 3600_000);

    static Facts of(Mapping mapping, Mappings mappings) {
        return new Facts(mappings.find(mapping.entity().viewOf()).orElse(mapping), mappings);
    }

    /** Whether values for these leave one item at most. */
    boolean nameOne(Collection<String> names) {
        Predicate<List<String>> given = key -> !key.isEmpty()
                && key.stream()
                        .allMatch(name -> names.contains(name)
                                || mapping.attribute(name)
                                        .filter(Attribute::isComputed)
                                        .isPresent());
        return given.test(mapping.identity())
                || (mapping.embedding().isEmpty()
                        && mapping.keys().covers(mapping.table().key())
                        && names.containsAll(mapping.keyInputs()))
                || names.stream()
                        .flatMap(name -> mapping.attribute(name).stream())
                        .anyMatch(each -> each.is(Attribute.Trait.UNIQUE))
                || mapping.entity().constraints().stream()
                        .map(Constraint::unique)
                        .anyMatch(given);
    }

    /** The parents that values for these pick, no two by one attribute. */
    List<Mappings.Link> parentsBy(Collection<String> names) {
        var left = new HashSet<>(names);
        return mappings.parentsOf(mapping).stream()
                .sorted(Comparator.comparingInt(link -> -link.relation().by().size()))
                .filter(link -> left.containsAll(link.relation().by())
                        && left.removeAll(link.relation().by()))
                .toList();
    }

    /** The share of items for each value of an attribute that has few, the commonest first. */
    SequencedMap<Value, Double> sharesOf(String name) {
        var shares = new LinkedHashMap<Value, Double>();
        mapping.attribute(name).ifPresent(attribute -> {
            List<Value> values = attribute.constant().map(List::of).orElseGet(() -> switch (attribute.type()) {
                case BOOLEAN -> List.of(Value.of(true), Value.of(false));
                case SHARD -> attribute.shards().all();
                default -> List.of();
            });
            Domain domain = attribute.domain();
            if (domain.values().isEmpty()) {
                values.forEach(value -> shares.put(value, 1.0 / values.size()));
            } else {
                domain.values().stream()
                        .sorted(Comparator.comparingDouble(value -> -domain.shareOf(value)))
                        .forEach(value -> shares.put(value, domain.shareOf(value)));
            }
        });
        return shares;
    }

    /** The share of items that have an attribute at all. */
    double presenceOf(String name) {
        return mapping.attribute(name)
                        .filter(each -> each.is(Attribute.Trait.OPTIONAL)
                                && !mapping.keyAttributes().contains(name))
                        .isPresent()
                ? Generator.OPTIONAL_SHARE
                : 1;
    }

    /** The days that one value spans, if the attribute is a date or a key holds only the first parts of it. */
    OptionalDouble daysOf(String name) {
        return DoubleStream.concat(
                        mapping.keys().templates().values().stream()
                                .flatMap(template -> template.placeholders().stream())
                                .filter(placeholder -> placeholder.attribute().equals(name))
                                .mapToInt(placeholder -> placeholder.format() instanceof Format.DateParts parts
                                        ? parts.sortedParts()
                                        : 0)
                                .filter(parts -> parts > 0)
                                .mapToDouble(parts -> DAYS_OF_PARTS.get(parts - 1)),
                        mapping.attribute(name).filter(each -> each.type() == AttributeType.DATE).stream()
                                .mapToDouble(_ -> 1))
                .max();
    }
}
