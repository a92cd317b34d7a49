package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.ValueType;

/** An attribute that is part of a key, and the type that every item must give it. */
public record KeyAttribute(String name, ValueType type) {

    public KeyAttribute {
        Names.requireKeyAttribute(name);
        if (!type.isScalar()) {
            throw DynamoException.constraint(type, "attributeType", "satisfy enum value set: [B, N, S]");
        }
    }

    public static KeyAttribute string(String name) {
        return new KeyAttribute(name, ValueType.S);
    }

    /** Refuses the empty string or binary, which no key may hold. Measuring also refuses half of a character. */
    void requireNotEmpty(Scalar value) {
        if (value.size() == 0) {
            throw DynamoException.invalid(("One or more parameter values are not valid. The AttributeValue for a key"
                            + " attribute cannot contain an empty %s value. Key: %s")
                    .formatted(type.label(), name));
        }
    }
}
