package dev.keyloom.model.entity;

import dev.keyloom.store.dynamo.value.Item;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A kind of item. Its templates and conditions are kept as they were typed, so that a half-finished one loses nothing.
 *
 * @param table the name of its table; empty for the model's first
 * @param facet the Workbench facet that an export puts its items in, if any
 * @param viewOf the entity that it mirrors item for item, kept by the feed, if any
 * @param identity the attributes that tell two of them apart; empty for those of the table's key
 * @param keys a template for each key attribute
 * @param sparse by index, what must hold for an item to be in it
 * @param items its sample, as plain values without keys
 */
@RecordBuilder
public record Entity(
        String name,
        String description,
        String table,
        String facet,
        String viewOf,
        List<String> identity,
        Production production,
        List<Attribute> attributes,
        List<Relation> relations,
        List<Constraint> constraints,
        Map<String, String> keys,
        Map<String, String> sparse,
        List<Item> items)
        implements EntityBuilder.With {
    public Entity {
        identity = List.copyOf(identity);
        attributes = List.copyOf(attributes);
        relations = List.copyOf(relations);
        constraints = List.copyOf(constraints);
        keys = withoutBlanks(keys);
        sparse = withoutBlanks(sparse);
        items = List.copyOf(items);
    }

    public static Entity named(String name, String table) {
        return new Entity(
                name,
                "",
                table,
                "",
                "",
                List.of(),
                Production.UNKNOWN,
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                List.of());
    }

    public Optional<Attribute> attribute(String attributeName) {
        return attributes.stream()
                .filter(attribute -> attribute.name().equals(attributeName))
                .findFirst();
    }

    /** Those that it declares, then one named after each attribute that references an entity. */
    public List<Relation> allRelations() {
        Stream<Relation> shortForms = attributes.stream()
                .filter(attribute -> !attribute.references().isEmpty())
                .map(attribute -> Relation.of(attribute.name(), attribute.references(), List.of(attribute.name())));
        return Stream.concat(relations.stream(), shortForms).toList();
    }

    /** The relation to the parent that holds its items, if one does. */
    public Optional<Relation> embedding() {
        return relations.stream()
                .filter(relation -> !relation.embedded().isEmpty())
                .findFirst();
    }

    public Optional<Relation> relation(String relationName) {
        return allRelations().stream()
                .filter(relation -> relation.name().equals(relationName))
                .findFirst();
    }

    /** The relation that a copy or a hop names: by its own name, or by that of a parent to which no other leads. */
    public Optional<Relation> wayTo(String name) {
        return relation(name)
                .or(() -> Optional.of(allRelations().stream()
                                .filter(relation -> relation.to().equals(name))
                                .toList())
                        .filter(ways -> ways.size() == 1)
                        .map(List::getFirst));
    }

    private static Map<String, String> withoutBlanks(Map<String, String> texts) {
        var kept = new LinkedHashMap<>(texts);
        kept.values().removeIf(String::isEmpty);
        return Collections.unmodifiableMap(kept);
    }
}
