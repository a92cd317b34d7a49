package dev.keyloom.exchange.workbench;

import dev.keyloom.model.file.Json;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Reads a value that should be DynamoDB JSON. Where it is not, it takes what the author most plainly meant. */
final class ValueRepair {
    private final Consumer<String> repaired;

    ValueRepair(Consumer<String> repaired) {
        this.repaired = repaired;
    }

    Value read(JsonNode node) {
        try (JsonParser parser = Json.MAPPER.treeAsTokens(node)) {
            parser.nextToken();
            return DynamoJson.readValue(parser);
        } catch (DynamoException notStrict) {
            ValueType type = tagOf(node);
            return type == null ? untagged(node) : tagged(type, node.get(type.name()));
        }
    }

    private static @Nullable ValueType tagOf(JsonNode node) {
        return node.isObject() && node.size() == 1
                ? ValueType.ofTag(node.propertyNames().iterator().next())
                : null;
    }

    private Value untagged(JsonNode node) {
        repaired.accept("A value without a type tag was given the type of its JSON");
        return byJsonType(node);
    }

    private Value byJsonType(JsonNode node) {
        if (node.isObject()) {
            var members = new LinkedHashMap<String, Value>();
            node.properties().forEach(member -> members.put(member.getKey(), read(member.getValue())));
            return new MapValue(members);
        }
        if (node.isArray()) {
            return new ListValue(node.valueStream().map(this::read).toList());
        }
        if (node.isNull()) {
            return NullValue.NULL;
        }
        if (node.isBoolean()) {
            return Value.of(node.booleanValue());
        }
        return node.isNumber() ? scalar(ValueType.N, node) : Value.of(node.stringValue());
    }

    private Value tagged(ValueType type, JsonNode payload) {
        if (type == ValueType.M
                && (tagOf(payload) == ValueType.M || tagOf(payload) == ValueType.L)
                && isWrapper(payload)) {
            repaired.accept("A value that was wrapped in a second M was unwrapped");
            return read(payload);
        }
        if (type == ValueType.M ? payload.isObject() : type == ValueType.L && payload.isArray()) {
            return byJsonType(payload);
        }
        if (type.isSet() && payload.isArray()) {
            return set(type, payload);
        }
        if (type == ValueType.B && isBuffer(payload)) {
            return buffer(payload);
        }
        Value value = payload.isContainer() || payload.isNull() ? byJsonType(payload) : simple(type, payload);
        repaired.accept(
                "A value tagged %s that held %s was read as %s".formatted(type, describe(payload), value.type()));
        return value;
    }

    /** Tells a second wrapper from a map whose one member happens to be called M or L. */
    private static boolean isWrapper(JsonNode payload) {
        return payload.has("L")
                ? payload.get("L").isArray()
                : payload.get("M").isObject() && !isTaggedLeaf(payload.get("M"));
    }

    private static boolean isTaggedLeaf(JsonNode node) {
        return tagOf(node) instanceof ValueType type && !node.get(type.name()).isObject();
    }

    private Value simple(ValueType type, JsonNode payload) {
        String text = payload.asString().strip();
        if (type == ValueType.NULL) {
            return NullValue.NULL;
        }
        if (type == ValueType.BOOL && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Value.of(Boolean.parseBoolean(text));
        }
        return type.isScalar() ? scalar(type, payload) : byJsonType(payload);
    }

    /** The text as that type, or as a string if it is not one, which loses nothing. */
    private Scalar scalar(ValueType type, JsonNode payload) {
        String text = payload.asString();
        try {
            return Scalar.parse(type, type == ValueType.S ? text : text.strip());
        } catch (DynamoException refusal) {
            repaired.accept("A value that is no valid " + type.label() + " in DynamoDB was kept as a string");
            return Value.of(text);
        }
    }

    private Value set(ValueType type, JsonNode payload) {
        List<Value> members = payload.valueStream()
                .map(member -> member(type.memberType(), member))
                .toList();
        if (members.isEmpty() || members.stream().anyMatch(member -> member.type() != type.memberType())) {
            repaired.accept("A set that is empty or of mixed types was read as a list");
            return new ListValue(members);
        }
        repaired.accept("The members of a set were given its type, and each kept once");
        return SetValue.of(
                type, members.stream().map(Scalar.class::cast).distinct().toList());
    }

    private Value member(ValueType type, JsonNode member) {
        if (type == ValueType.B && isBuffer(member)) {
            return buffer(member);
        }
        return member.isContainer() || member.isNull() ? read(member) : scalar(type, member);
    }

    /** Scripts that dump a live table with the JavaScript SDK write bytes as {"type": "Buffer", "data": [1, 2]}. */
    private static boolean isBuffer(JsonNode node) {
        return node.size() == 2
                && node.path("type").asString("").equals("Buffer")
                && node.get("data") instanceof ArrayNode data
                && data.valueStream()
                        .allMatch(octet -> octet.isInt() && octet.intValue() >= 0 && octet.intValue() <= 255);
    }

    private Value buffer(JsonNode node) {
        var bytes = new ByteArrayOutputStream();
        node.get("data").forEach(octet -> bytes.write(octet.intValue()));
        repaired.accept("A Node.js Buffer was read as binary");
        return new BinaryValue(bytes.toByteArray());
    }

    private static String describe(JsonNode payload) {
        return payload.isNull()
                ? "null"
                : "a JSON " + payload.getNodeType().name().toLowerCase(Locale.ROOT);
    }
}
