package dev.keyloom.store.dynamo.value;

/** An attribute that is present and has no value. */
public enum NullValue implements Value {
    NULL;

    @Override
    public ValueType type() {
        return ValueType.NULL;
    }

    @Override
    public int size() {
        return 1;
    }
}
