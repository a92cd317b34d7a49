package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.template.KeyParser;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One entity as a file describes it.
 *
 * @param keys by key attribute
 * @param attributes those that its items are said to store
 */
public record Outline(String name, Origin origin, Map<String, KeyTemplate> keys, List<Attribute> attributes) {
    public enum Origin {
        /** Its templates are what the application renders. */
        SCHEMA,
        /** Its templates were read from free labels, so they tell what a key's parts are called but not how it is spelled. */
        FACET
    }

    public Outline {
        keys = Collections.unmodifiableMap(new LinkedHashMap<>(keys));
        attributes = List.copyOf(attributes);
    }

    boolean isCalled(String other) {
        return Words.areAlike(name, other);
    }

    /** The values behind one of an item's keys, if the template for it can have made it. */
    Optional<Map<String, Value>> read(Item item, String key) {
        if (!(keys.get(key) instanceof KeyTemplate template) || !(item.get(key) instanceof Scalar value)) {
            return Optional.empty();
        }
        KeyParser.Reading reading = KeyParser.read(
                List.of(new KeyParser.Rendered(template, value.text())),
                item.only(template.attributes()).toMap(),
                (_, spelling) -> Value.of(spelling));
        return reading instanceof KeyParser.Reading.Values(var values) ? Optional.of(values) : Optional.empty();
    }

    /** The entity of an outline that no item is of, if it says more than a name. */
    Optional<Entity> withoutItems(Table table) {
        var templates = new LinkedHashMap<>(keys);
        templates.keySet().retainAll(table.keyNames());
        var declared = new LinkedHashMap<String, Attribute>();
        attributes.stream()
                .filter(attribute -> !templates.containsKey(attribute.name()))
                .forEach(attribute -> declared.putIfAbsent(attribute.name(), attribute));
        boolean saysSomething = !templates.isEmpty()
                || declared.values().stream()
                        .anyMatch(attribute -> attribute.constant().isEmpty()
                                && !table.keyNames().contains(attribute.name()));
        if (!saysSomething || Words.of(name).isEmpty()) {
            return Optional.empty();
        }
        table.key().names().stream()
                .filter(key -> !templates.containsKey(key))
                .forEach(key ->
                        declared.putIfAbsent(key, Attribute.of(key, AttributeType.storedAs(table.keyType(key)))));
        var texts = new LinkedHashMap<String, String>();
        templates.forEach((key, template) -> {
            texts.put(key, template.text());
            template.attributes()
                    .forEach(part -> declared.putIfAbsent(
                            part, Attribute.of(part, AttributeType.STRING).with(Attribute.Trait.UNSTORED, true)));
        });
        return Optional.of(Entity.named(Words.pascal(name), table.name())
                .withFacet(origin == Origin.FACET ? name : "")
                .withAttributes(List.copyOf(declared.values()))
                .withKeys(texts));
    }
}
