package dev.keyloom.exchange.infer;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is true of all the values that one attribute has in a kind. */
final class Census {
    /** The types that say more about a string. A KSUID is not among them, since any 27 letters pass for one. */
    private static final List<AttributeType> OF_STRINGS =
            List.of(AttributeType.TIMESTAMP, AttributeType.DATE, AttributeType.UUID, AttributeType.ULID);

    private final Set<ValueType> storedAs = EnumSet.noneOf(ValueType.class);
    private final List<AttributeType> possible = new ArrayList<>(OF_STRINGS);
    private int count;

    void add(Value value) {
        if (!(value instanceof NullValue)) {
            count++;
            storedAs.add(value.type());
            possible.removeIf(type -> !type.admits(value));
        }
    }

    /** The attribute among so many items. One with values of several types cannot be declared truly, and items can do without. */
    Optional<Attribute> attribute(String name, int items) {
        if (storedAs.size() > 1) {
            return Optional.empty();
        }
        AttributeType type = storedAs.stream()
                .map(stored -> possible.isEmpty() ? AttributeType.storedAs(stored) : possible.getFirst())
                .findFirst()
                .orElse(AttributeType.STRING);
        return Optional.of(Attribute.of(name, type).with(Attribute.Trait.OPTIONAL, count < items));
    }
}
