package dev.keyloom.store.dynamo.value;

import dev.keyloom.store.dynamo.error.DynamoException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Items as the service writes them, each value inside its type tag: {@code {"id": {"N": "7"}}}. */
public final class DynamoJson {
    private DynamoJson() {}

    public static void write(JsonGenerator json, Item item) {
        writeMembers(json, item.toMap());
    }

    public static void write(JsonGenerator json, Value value) {
        json.writeStartObject().writeName(value.type().name());
        switch (value) {
            case Scalar scalar -> json.writeString(scalar.text());
            case BooleanValue(var truth) -> json.writeBoolean(truth);
            case NullValue _ -> json.writeBoolean(true);
            case MapValue(var members) -> writeMembers(json, members);
            case ListValue(var elements) -> {
                json.writeStartArray();
                elements.forEach(element -> write(json, element));
                json.writeEndArray();
            }
            case SetValue(var _, var members) -> {
                json.writeStartArray();
                members.forEach(member -> json.writeString(member.text()));
                json.writeEndArray();
            }
        }
        json.writeEndObject();
    }

    /** Reads the item whose first token the parser is on, and stops on its last. */
    public static Item readItem(JsonParser json) {
        return Item.of(readMembers(json, 1));
    }

    /** Reads the value whose first token the parser is on, and stops on its last. */
    public static Value readValue(JsonParser json) {
        return readValue(json, 1);
    }

    public static DynamoException tooDeep() {
        return DynamoException.invalid("Nesting Levels have exceeded supported limits: "
                + "Attributes in the item have nested levels beyond supported limit");
    }

    private static void writeMembers(JsonGenerator json, Map<String, Value> members) {
        json.writeStartObject();
        members.forEach((name, value) -> write(json.writeName(name), value));
        json.writeEndObject();
    }

    private static Map<String, Value> readMembers(JsonParser json, int depth) {
        expect(json, JsonToken.START_OBJECT, "an object of attributes");
        var members = new LinkedHashMap<String, Value>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            members.put(name, readValue(json, depth));
        }
        return members;
    }

    private static Value readValue(JsonParser json, int depth) {
        if (depth > ItemEncoder.MAX_DEPTH) {
            throw tooDeep();
        }
        expect(json, JsonToken.START_OBJECT, "a value with a type tag, such as {\"S\": \"text\"}");
        String tag = nextTag(json);
        if (tag == null) {
            throw DynamoException.invalid(
                    "Supplied AttributeValue is empty, must contain exactly one of the supported datatypes");
        }
        ValueType type = ValueType.ofTag(tag);
        if (type == null) {
            throw JsonText.malformed(
                    "\"%s\" is not one of the type tags %s".formatted(tag, List.of(ValueType.values())));
        }
        Value value = readPayload(json, type, depth);
        if (nextTag(json) != null) {
            throw DynamoException.invalid("Supplied AttributeValue has more than one datatypes set, "
                    + "must contain exactly one of the supported datatypes");
        }
        return value;
    }

    /** Moves to the payload of the next tag. Some clients send every tag, with null for those that do not apply. */
    private static @Nullable String nextTag(JsonParser json) {
        String tag = json.nextName();
        while (tag != null && json.nextToken() == JsonToken.VALUE_NULL) {
            tag = json.nextName();
        }
        return tag;
    }

    private static Value readPayload(JsonParser json, ValueType type, int depth) {
        return switch (type) {
            case S, N, B -> readScalar(json, type);
            case BOOL -> new BooleanValue(readBoolean(json));
            case NULL -> {
                if (!readBoolean(json)) {
                    throw DynamoException.invalidParameter("Null attribute value types must have the value of true");
                }
                yield NullValue.NULL;
            }
            case M -> new MapValue(readMembers(json, depth + 1));
            case L -> new ListValue(readArray(json, () -> readValue(json, depth + 1)));
            case SS, NS, BS -> SetValue.of(type, readArray(json, () -> readScalar(json, type.memberType())));
        };
    }

    private static Scalar readScalar(JsonParser json, ValueType type) {
        expect(json, JsonToken.VALUE_STRING, "the " + type.label() + " in double quotes");
        return Scalar.parse(type, json.getString());
    }

    private static boolean readBoolean(JsonParser json) {
        if (json.currentToken() != JsonToken.VALUE_FALSE) {
            expect(json, JsonToken.VALUE_TRUE, "true or false");
        }
        return json.getBooleanValue();
    }

    static <T> List<T> readArray(JsonParser json, Supplier<T> element) {
        expect(json, JsonToken.START_ARRAY, "an array");
        var elements = new ArrayList<T>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            elements.add(element.get());
        }
        return elements;
    }

    private static void expect(JsonParser json, JsonToken token, String expected) {
        if (json.currentToken() != token) {
            throw JsonText.malformed("Expected " + expected + ", found "
                    + (json.currentToken() == JsonToken.VALUE_STRING ? "the string " : "") + json.getString());
        }
    }
}
