package dev.keyloom.store.storage;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes, or none, after their length: the parts of a record in the journal or a change log. */
final class Fields {
    private static final int ABSENT = -1;

    private Fields() {}

    static int lengthOf(byte @Nullable [] field) {
        return Integer.BYTES + (field == null ? 0 : field.length);
    }

    static void put(ByteBuffer buffer, byte @Nullable [] field) {
        if (field == null) {
            buffer.putInt(ABSENT);
        } else {
            buffer.putInt(field.length).put(field);
        }
    }

    static byte @Nullable [] take(ByteBuffer buffer) {
        int length = buffer.getInt();
        if (length == ABSENT) {
            return null;
        }
        byte[] field = new byte[length];
        buffer.get(field);
        return field;
    }
}
