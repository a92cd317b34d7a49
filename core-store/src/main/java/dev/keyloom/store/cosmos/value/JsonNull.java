package dev.keyloom.store.cosmos.value;

public enum JsonNull implements JsonValue {
    NULL
}
