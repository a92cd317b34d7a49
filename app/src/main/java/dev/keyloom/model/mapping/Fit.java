package dev.keyloom.model.mapping;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import org.jspecify.annotations.Nullable;

/** How closely a stretch of a key must fit an attribute to be taken for its value. */
public enum Fit {
    /** Its type and its declared domain, which is what tells one reading of a key from another. */
    DOMAIN,
    /** Only the type that it is stored as, since nothing stops a writer from leaving the domain. */
    STORED_TYPE;

    @Nullable
    Value read(Attribute attribute, String spelling) {
        Value value = switch (attribute.type().stored()) {
            case S -> Value.of(spelling);
            case N, B, BOOL -> parsed(attribute.type().stored(), spelling);
            case NULL, L, M, SS, NS, BS -> null;
        };
        return value == null || (this == DOMAIN && attribute.objectionTo(value) != null) ? null : value;
    }

    private static @Nullable Value parsed(ValueType type, String spelling) {
        try {
            return ValueText.parse(type, spelling);
        } catch (EditRefusedException notOfThatType) {
            return null;
        }
    }
}
