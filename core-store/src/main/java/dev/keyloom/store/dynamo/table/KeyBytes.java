package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.value.Scalar;
import java.util.Arrays;

/**
 * Builds a stored key: each value's ordered bytes with a zero escaped as 00 FF, then 00 00 to end it. Keys therefore
 * sort as tuples, and no whole part is the start of another.
 */
final class KeyBytes {
    private static final byte ESCAPED_ZERO = (byte) 0xFF;

    private byte[] bytes = new byte[64];
    private int length;

    /** Adds a whole value. */
    KeyBytes part(Scalar value) {
        start(value);
        bytes[length++] = 0;
        bytes[length++] = 0;
        return this;
    }

    /** Adds a value without its end mark, so that longer values start with the result. */
    KeyBytes start(Scalar value) {
        byte[] ordered = value.orderedBytes();
        reserve(2 * ordered.length + 2);
        for (byte next : ordered) {
            bytes[length++] = next;
            if (next == 0) {
                bytes[length++] = ESCAPED_ZERO;
            }
        }
        return this;
    }

    KeyBytes raw(byte[] more) {
        reserve(more.length);
        System.arraycopy(more, 0, bytes, length, more.length);
        length += more.length;
        return this;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    static int lengthOfParts(byte[] key, int parts) {
        int position = 0;
        for (int left = parts; left > 0; ) {
            if (key[position++] == 0) {
                left -= key[position] == ESCAPED_ZERO ? 0 : 1;
                position++;
            }
        }
        return position;
    }

    /** The ordered bytes of all the parts, without escapes or end marks. */
    static byte[] unescape(byte[] parts) {
        byte[] plain = new byte[parts.length];
        int length = 0;
        for (int position = 0; position < parts.length; ) {
            byte next = parts[position++];
            if (next != 0 || parts[position++] == ESCAPED_ZERO) {
                plain[length++] = next;
            }
        }
        return Arrays.copyOf(plain, length);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
