package dev.keyloom.store.dynamo.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The stored form of an item: its size as four bytes, then each attribute as a name and a value. A name is a varint
 * length and UTF-8. A value is one of these tags, a varint length and a payload, so a reader can step over it.
 */
final class Tag {
    static final byte STRING = 1;
    static final byte NUMBER = 2;
    static final byte BINARY = 3;
    static final byte FALSE = 4;
    static final byte TRUE = 5;
    static final byte NULL = 6;
    static final byte LIST = 7;
    static final byte MAP = 8;
    static final byte SET = 9;

    static final int HEADER_LENGTH = Integer.BYTES;
    static final VarHandle HEADER = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private Tag() {}
}
