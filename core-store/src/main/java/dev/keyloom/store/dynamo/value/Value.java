package dev.keyloom.store.dynamo.value;

import java.math.BigDecimal;

/** An attribute value. Equality is DynamoDB's: numbers by value, sets and maps in any order, lists in order. */
public sealed interface Value permits Scalar, BooleanValue, NullValue, ListValue, MapValue, SetValue {
    ValueType type();

    /** The bytes that it adds to an item, by the service's rules. */
    int size();

    static StringValue of(String text) {
        return new StringValue(text);
    }

    static NumberValue of(long number) {
        return new NumberValue(BigDecimal.valueOf(number));
    }

    static BooleanValue of(boolean truth) {
        return new BooleanValue(truth);
    }
}
