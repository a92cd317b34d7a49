package dev.keyloom.model;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.cosmos.value.Undefined;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Between items and the documents of a container with one key. An item names a key path without its first slash, and
 * repeats a nested one, such as "address/city", as an attribute, so that every key is found in the same way.
 */
public final class DocumentForm {
    private final List<PropertyPath> partition;
    private final SequencedMap<String, PropertyPath> nested = new LinkedHashMap<>();
    private final Key key;

    /** Throws {@link CosmosException} for a key that is no path. */
    public DocumentForm(Key key) {
        this.key = key;
        partition = key.partition().stream().map(DocumentForm::pathOf).toList();
        key.partition().stream()
                .filter(name -> !pathOf(name).equals(PropertyPath.of(name)))
                .forEach(name -> nested.put(name, pathOf(name)));
    }

    public static PropertyPath pathOf(String keyAttribute) {
        return PropertyPath.parse("/" + keyAttribute);
    }

    public static String attributeOf(String path) {
        return path.replaceFirst("^/", "");
    }

    public JsonObject documentOf(Item item) {
        var document = (JsonObject) JsonValues.of(new MapValue(item.toMap()));
        for (var path : nested.entrySet()) {
            JsonValue value = document.get(path.getKey());
            document = value.isDefined()
                    ? with(
                            document.with(path.getKey(), Undefined.UNDEFINED),
                            path.getValue().steps(),
                            value)
                    : document;
        }
        return document;
    }

    /** Without the system properties. */
    public Item itemOf(JsonObject document) {
        var attributes = new LinkedHashMap<String, Value>();
        document.members().forEach((name, value) -> {
            if (!Document.SYSTEM_PROPERTIES.contains(name)) {
                attributes.put(name, JsonValues.toValue(value));
            }
        });
        nested.forEach((name, path) -> {
            if (path.in(document).isDefined()) {
                attributes.put(name, JsonValues.toValue(path.in(document)));
            }
        });
        return Item.of(attributes);
    }

    /** Refuses an item without an id. */
    public DocumentKey keyOf(Item item) {
        if (!(item.get(Table.ID) instanceof StringValue(var id))) {
            throw CosmosException.invalid(item.has(Table.ID) ? "The id must be a string" : "The document has no id");
        }
        JsonObject document = documentOf(item.only(key.names()));
        return new DocumentKey(
                new PartitionKey(
                        partition.stream().map(path -> path.in(document)).toList()),
                id);
    }

    public Item keyOf(DocumentKey stored) {
        var attributes = new LinkedHashMap<String, Value>();
        for (int level = 0; level < partition.size(); level++) {
            JsonValue value = stored.partition().values().get(level);
            if (value.isDefined()) {
                attributes.put(key.partition().get(level), JsonValues.toValue(value));
            }
        }
        attributes.put(Table.ID, Value.of(stored.id()));
        return Item.of(attributes);
    }

    /** Whether an attribute is an object with a part of the key inside. */
    public boolean holdsKey(String attribute) {
        return nested.values().stream().anyMatch(path -> path.steps().getFirst().equals(attribute));
    }

    /** An item as its document is written, without what it repeats. */
    public Item plain(Item item) {
        return nested.isEmpty() ? item : Item.of(((MapValue) JsonValues.toValue(documentOf(item))).members());
    }

    private static JsonObject with(JsonValue owner, List<String> steps, JsonValue value) {
        JsonObject object = owner instanceof JsonObject present ? present : new JsonObject(Map.of());
        return object.with(
                steps.getFirst(),
                steps.size() == 1 ? value : with(object.get(steps.getFirst()), steps.subList(1, steps.size()), value));
    }
}
