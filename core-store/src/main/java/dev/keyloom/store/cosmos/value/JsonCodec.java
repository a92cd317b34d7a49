package dev.keyloom.store.cosmos.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.cosmos.error.CosmosException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Values to and from JSON text. */
public final class JsonCodec {
    public static final int MAX_DEPTH = 128;

    /** Buffers stay with their threads, since the endpoint's would contend for the default pool. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonCodec() {}

    public static JsonValue parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parse(bytes, 0);
    }

    /** Reads UTF-8 from an offset to the end. */
    public static JsonValue parse(byte[] bytes, int offset) {
        try (JsonParser json = parserOf(bytes, offset)) {
            if (json.nextToken() == null) {
                throw CosmosException.invalid("Expected JSON, found nothing");
            }
            JsonValue value = read(json);
            if (json.nextToken() != null) {
                throw CosmosException.invalid("Expected nothing after the JSON value");
            }
            return value;
        } catch (JacksonException malformed) {
            throw CosmosException.invalid("Not valid JSON: " + malformed.getOriginalMessage());
        }
    }

    /** One member of an object that is known to be well formed. Those before it are skipped, and those after it not read. */
    public static JsonValue member(byte[] object, int offset, String name) {
        try (JsonParser json = parserOf(object, offset)) {
            json.nextToken();
            for (String next = json.nextName(); next != null; next = json.nextName()) {
                json.nextToken();
                if (next.equals(name)) {
                    return read(json);
                }
                json.skipChildren();
            }
            return Undefined.UNDEFINED;
        }
    }

    public static String text(JsonValue value) {
        return new String(bytes(value), UTF_8);
    }

    public static byte[] bytes(JsonValue value) {
        if (value instanceof JsonObject(Encoded members)) {
            return members.json();
        }
        var bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(json, value);
        } catch (JacksonException unwritable) {
            throw CosmosException.invalid(unwritable.getOriginalMessage());
        }
        return bytes.toByteArray();
    }

    public static void write(JsonGenerator json, JsonValue value) {
        switch (value) {
            case JsonString(var text) -> json.writeString(text);
            case JsonNumber number when Double.isFinite(number.value()) -> json.writeNumber(number.text());
            case JsonNumber number -> throw CosmosException.invalid("JSON cannot hold the number " + number.text());
            case JsonBoolean truth -> json.writeBoolean(truth.isTrue());
            case JsonNull _, Undefined _ -> json.writeNull();
            case JsonArray(var elements) -> {
                json.writeStartArray();
                elements.forEach(element -> write(json, element));
                json.writeEndArray();
            }
            case JsonObject(var members) -> {
                json.writeStartObject();
                members.forEach((name, member) -> write(json.writeName(name), member));
                json.writeEndObject();
            }
        }
    }

    /** How many arrays and objects stand inside one another. */
    public static int depthOf(JsonValue value) {
        Collection<JsonValue> inside = value instanceof JsonArray(var elements)
                ? elements
                : value instanceof JsonObject(var members) ? members.values() : null;
        if (inside == null) {
            return 0;
        }
        int deepest = 0;
        for (JsonValue each : inside) {
            deepest = Math.max(deepest, depthOf(each));
        }
        return deepest + 1;
    }

    private static JsonParser parserOf(byte[] bytes, int offset) {
        return FACTORY.createParser(ObjectReadContext.empty(), bytes, offset, bytes.length - offset);
    }

    private static JsonValue read(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                var members = new LinkedHashMap<String, JsonValue>();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    json.nextToken();
                    members.put(name, read(json));
                }
                yield new JsonObject(members);
            }
            case START_ARRAY -> {
                var elements = new ArrayList<JsonValue>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(json));
                }
                yield new JsonArray(elements);
            }
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? JsonValue.of(json.getDoubleValue())
                        : JsonValue.of(json.getLongValue());
            case VALUE_NUMBER_FLOAT -> JsonValue.of(json.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> JsonValue.of(json.getBooleanValue());
            case VALUE_NULL -> JsonNull.NULL;
            default -> JsonValue.of(json.getString());
        };
    }
}
