package dev.keyloom.store.cosmos.value;

/** A value of a document or a query. Objects are equal whatever the order of their members. */
public sealed interface JsonValue
        permits Undefined, JsonNull, JsonBoolean, JsonNumber, JsonString, JsonArray, JsonObject {
    static JsonString of(String text) {
        return new JsonString(text);
    }

    static JsonNumber of(double number) {
        return new JsonNumber(number);
    }

    static JsonBoolean of(boolean truth) {
        return truth ? JsonBoolean.TRUE : JsonBoolean.FALSE;
    }

    /** An object's member. Anything else has none. */
    default JsonValue get(String name) {
        return Undefined.UNDEFINED;
    }

    default boolean isDefined() {
        return this != Undefined.UNDEFINED;
    }

    default boolean isTrue() {
        return this == JsonBoolean.TRUE;
    }

    default boolean isPrimitive() {
        return isDefined() && !(this instanceof JsonArray || this instanceof JsonObject);
    }
}
