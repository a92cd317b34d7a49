package dev.keyloom.store.dynamo.value;

import java.util.Arrays;

/** A value with an order: what a key or a member of a set can be. */
public sealed interface Scalar extends Value permits StringValue, NumberValue, BinaryValue {
    /** Bytes whose unsigned order is the order of the values of this type. */
    byte[] orderedBytes();

    /** As DynamoDB JSON writes it: the string itself, all the digits, or base64. */
    String text();

    /** The inverse of {@link #text}. */
    static Scalar parse(ValueType type, String text) {
        return switch (type) {
            case S -> new StringValue(text);
            case N -> NumberValue.parse(text);
            case B -> BinaryValue.parse(text);
            case BOOL, NULL, L, M, SS, NS, BS -> throw new IllegalArgumentException(type + " is not a scalar type");
        };
    }

    /** Compares two values of one type. */
    static int compare(Scalar one, Scalar other) {
        return one instanceof NumberValue(var left) && other instanceof NumberValue(var right)
                ? left.compareTo(right)
                : Arrays.compareUnsigned(one.orderedBytes(), other.orderedBytes());
    }
}
