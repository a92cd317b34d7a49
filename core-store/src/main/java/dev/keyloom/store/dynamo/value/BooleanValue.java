package dev.keyloom.store.dynamo.value;

/** True or false. */
public record BooleanValue(boolean truth) implements Value {
    @Override
    public ValueType type() {
        return ValueType.BOOL;
    }

    @Override
    public int size() {
        return 1;
    }
}
