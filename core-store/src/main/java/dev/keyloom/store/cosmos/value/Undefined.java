package dev.keyloom.store.cosmos.value;

/** What a missing property is. No array or object holds it. */
public enum Undefined implements JsonValue {
    UNDEFINED
}
