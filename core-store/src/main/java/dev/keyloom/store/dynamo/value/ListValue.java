package dev.keyloom.store.dynamo.value;

import java.util.List;

/** Values of any types, in order. */
public record ListValue(List<Value> elements) implements Value {
    public ListValue {
        elements = List.copyOf(elements);
    }

    @Override
    public ValueType type() {
        return ValueType.L;
    }

    @Override
    public int size() {
        int size = 3;
        for (Value element : elements) {
            size += 1 + element.size();
        }
        return size;
    }
}
