package dev.keyloom.store.dynamo.value;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A run of bytes, which sorts unsigned. */
public record BinaryValue(byte[] bytes) implements Scalar {
    public BinaryValue {
        bytes = bytes.clone();
    }

    public static BinaryValue parse(String base64) {
        try {
            return new BinaryValue(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException failure) {
            throw new DynamoException(ErrorType.SERIALIZATION, "A binary value is not base64: " + failure.getMessage());
        }
    }

    @Override
    public byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public ValueType type() {
        return ValueType.B;
    }

    @Override
    public int size() {
        return bytes.length;
    }

    @Override
    public byte[] orderedBytes() {
        return bytes();
    }

    @Override
    public String text() {
        return Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BinaryValue that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "BinaryValue[" + text() + "]";
    }
}
