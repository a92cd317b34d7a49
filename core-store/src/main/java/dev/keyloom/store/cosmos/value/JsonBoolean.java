package dev.keyloom.store.cosmos.value;

public enum JsonBoolean implements JsonValue {
    FALSE,
    TRUE
}
