package dev.keyloom.store.dynamo.value;

import java.util.Collection;
import java.util.LinkedHashMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Items as ordinary JSON. Numbers keep all their digits; a set reads back as a list, and binary as a string. */
public final class PlainJson {
    private PlainJson() {}

    public static void write(JsonGenerator json, Item item) {
        write(json, new MapValue(item.toMap()));
    }

    public static void write(JsonGenerator json, Value value) {
        switch (value) {
            case NumberValue number -> json.writeNumber(number.text());
            case Scalar scalar -> json.writeString(scalar.text());
            case BooleanValue(var truth) -> json.writeBoolean(truth);
            case NullValue _ -> json.writeNull();
            case ListValue(var elements) -> writeArray(json, elements);
            case SetValue(var _, var members) -> writeArray(json, members);
            case MapValue(var members) -> {
                json.writeStartObject();
                members.forEach((name, member) -> write(json.writeName(name), member));
                json.writeEndObject();
            }
        }
    }

    /** Reads the value whose first token the parser is on, and stops on its last. */
    public static Value readValue(JsonParser json) {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_OBJECT) {
            var members = new LinkedHashMap<String, Value>();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                members.put(name, readValue(json));
            }
            return new MapValue(members);
        }
        if (token == JsonToken.START_ARRAY) {
            return new ListValue(DynamoJson.readArray(json, () -> readValue(json)));
        }
        if (token.isNumeric()) {
            return NumberValue.parse(json.getString());
        }
        if (token.isBoolean()) {
            return new BooleanValue(json.getBooleanValue());
        }
        return token == JsonToken.VALUE_NULL ? NullValue.NULL : new StringValue(json.getString());
    }

    private static void writeArray(JsonGenerator json, Collection<? extends Value> elements) {
        json.writeStartArray();
        elements.forEach(element -> write(json, element));
        json.writeEndArray();
    }
}
