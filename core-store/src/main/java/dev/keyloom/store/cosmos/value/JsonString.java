package dev.keyloom.store.cosmos.value;

public record JsonString(String text) implements JsonValue {}
