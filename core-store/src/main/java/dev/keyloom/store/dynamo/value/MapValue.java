package dev.keyloom.store.dynamo.value;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named values. Their order is kept for display, and plays no part in equality. */
public record MapValue(Map<String, Value> members) implements Value {
    public MapValue {
        members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
    }

    @Override
    public ValueType type() {
        return ValueType.M;
    }

    @Override
    public int size() {
        return 3 + members.size() + sizeOf(members);
    }

    static int sizeOf(Map<String, ? extends Value> members) {
        int size = 0;
        for (var member : members.entrySet()) {
            size += StringValue.utf8Length(member.getKey()) + member.getValue().size();
        }
        return size;
    }
}
