package dev.keyloom.store.dynamo.value;

import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ten attribute types, named by their tags in DynamoDB JSON. */
public enum ValueType {
    S("string"),
    N("number"),
    B("binary"),
    BOOL("boolean"),
    NULL("null"),
    L("list"),
    M("map"),
    SS("string set"),
    NS("number set"),
    BS("binary set");

    private static final Map<String, ValueType> BY_TAG =
            Arrays.stream(values()).collect(toMap(ValueType::name, type -> type));

    private final String label;

    ValueType(String label) {
        this.label = label;
    }

    public static @Nullable ValueType ofTag(String tag) {
        return BY_TAG.get(tag);
    }

    public String label() {
        return label;
    }

    /** Whether values of this type have an order, and so can be keys. */
    public boolean isScalar() {
        return this == S || this == N || this == B;
    }

    public boolean isSet() {
        return this == SS || this == NS || this == BS;
    }

    public ValueType memberType() {
        return switch (this) {
            case SS -> S;
            case NS -> N;
            case BS -> B;
            case S, N, B, BOOL, NULL, L, M -> throw new IllegalStateException(this + " is not a set");
        };
    }
}
