package dev.keyloom.model.mapping;

import dev.keyloom.model.Target;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.template.KeyParser;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells the entity of an item that does not say so itself: by constants first, then by the templates of the table's key. */
public final class Recogniser {
    private final List<Mapping> candidates;

    /** The entities of one table. */
    public Recogniser(List<Mapping> ofTable) {
        candidates = ofTable.stream()
                .filter(mapping -> mapping.keys().covers(mapping.table().key()))
                .toList();
    }

    /** The entities that fit best: one, none, or several if the item is ambiguous. */
    public List<Mapping> recognise(Item item) {
        Map<String, Value> attributes = item.toMap();
        for (Fit fit : Fit.values()) {
            List<Mapping> fitting = candidates.stream()
                    .filter(mapping -> fits(mapping, attributes, fit))
                    .toList();
            if (!fitting.isEmpty()) {
                Comparator<Mapping> closeness = Comparator.<Mapping>comparingLong(
                                mapping -> constantsOf(mapping).count())
                        .thenComparingInt(Recogniser::literalLength);
                Mapping best = Collections.max(fitting, closeness);
                return fitting.stream()
                        .filter(mapping -> closeness.compare(mapping, best) == 0)
                        .toList();
            }
        }
        return List.of();
    }

    private static boolean fits(Mapping mapping, Map<String, Value> item, Fit fit) {
        List<String> key = mapping.table().key().names();
        return key.stream()
                        .allMatch(name -> item.get(name) instanceof Scalar value
                                ? value.text()
                                        .startsWith(
                                                mapping.keys().template(name).prefix())
                                : mapping.target() == Target.COSMOS
                                        && !mapping.keys().isBuilt(name))
                && constantsOf(mapping)
                        .allMatch(
                                constant -> constant.constant().equals(Optional.ofNullable(item.get(constant.name()))))
                && !(mapping.read(item, key, fit) instanceof KeyParser.Reading.NoMatch);
    }

    private static Stream<Attribute> constantsOf(Mapping mapping) {
        return mapping.attributes().stream()
                .filter(attribute -> attribute.constant().isPresent() && mapping.isStored(attribute.name()));
    }

    /** An item "META" is of the entity that spells that out, not of one whose template takes any text. */
    private static int literalLength(Mapping mapping) {
        return mapping.table().key().names().stream()
                .flatMap(key -> mapping.keys().template(key).parts().stream())
                .mapToInt(part -> part instanceof KeyTemplate.Text(var text) ? text.length() : 0)
                .sum();
    }
}
