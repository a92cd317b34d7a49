package dev.keyloom.store.dynamo.table;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's definition as a store keeps it: written as an item, so that it needs no format of its own. */
final class SchemaCodec {
    private SchemaCodec() {}

    static byte[] encode(TableDefinition definition) {
        TableSchema table = definition.schema();
        return Item.of(Map.of(
                        "name", Value.of(table.name()),
                        "partition", encode(table.key().partition()),
                        "sort", encode(table.key().sort()),
                        "indexes", list(table.indexes(), SchemaCodec::encode),
                        "settings", SettingsCodec.encode(definition.settings())))
                .stored();
    }

    static TableDefinition decode(byte[] definition) {
        Map<String, Value> table = Item.fromStored(definition).toMap();
        return new TableDefinition(
                new TableSchema(
                        text(table.get("name")),
                        decodeKey(table),
                        elements(table.get("indexes"), index -> decodeIndex(((MapValue) index).members()))),
                SettingsCodec.decode(table.get("settings")));
    }

    private static Value encode(IndexSchema index) {
        return new MapValue(Map.of(
                "name", Value.of(index.name()),
                "local", Value.of(index.local()),
                "partition", encode(index.key().partition()),
                "sort", encode(index.key().sort()),
                "include",
                        index.projection().all()
                                ? NullValue.NULL
                                : list(index.projection().named(), Value::of)));
    }

    private static Value encode(List<KeyAttribute> part) {
        var types = new LinkedHashMap<String, Value>();
        part.forEach(attribute ->
                types.put(attribute.name(), Value.of(attribute.type().name())));
        return new MapValue(types);
    }

    private static IndexSchema decodeIndex(Map<String, Value> index) {
        return new IndexSchema(
                text(index.get("name")),
                Value.of(true).equals(index.get("local")),
                decodeKey(index),
                index.get("include") instanceof ListValue names
                        ? IndexProjection.including(elements(names, SchemaCodec::text))
                        : IndexProjection.ALL);
    }

    private static KeySchema decodeKey(Map<String, Value> owner) {
        return new KeySchema(decodePart(owner.get("partition")), decodePart(owner.get("sort")));
    }

    private static List<KeyAttribute> decodePart(@Nullable Value part) {
        return ((MapValue) requireNonNull(part))
                .members().entrySet().stream()
                        .map(type -> new KeyAttribute(type.getKey(), ValueType.valueOf(text(type.getValue()))))
                        .toList();
    }

    static <T> Value list(List<T> elements, Function<T, Value> encoder) {
        return new ListValue(elements.stream().map(encoder).toList());
    }

    static <T> List<T> elements(@Nullable Value list, Function<Value, T> decoder) {
        return ((ListValue) requireNonNull(list))
                .elements().stream().map(decoder).toList();
    }

    static String text(@Nullable Value value) {
        return ((StringValue) requireNonNull(value)).text();
    }
}
