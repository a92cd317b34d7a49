package dev.keyloom.store.cosmos.sql.function;

import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonNumber;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;

/** What a function takes in one place. Given anything else, it is undefined. */
enum Kind {
    ANY,
    BOOLEAN,
    NUMBER,
    INTEGER,
    STRING,
    ARRAY,
    OBJECT;

    boolean admits(JsonValue value) {
        return switch (this) {
            case ANY -> true;
            case BOOLEAN -> value instanceof JsonBoolean;
            case NUMBER -> value instanceof JsonNumber;
            case INTEGER -> value instanceof JsonNumber number && number.isInteger();
            case STRING -> value instanceof JsonString;
            case ARRAY -> value instanceof JsonArray;
            case OBJECT -> value instanceof JsonObject;
        };
    }
}
