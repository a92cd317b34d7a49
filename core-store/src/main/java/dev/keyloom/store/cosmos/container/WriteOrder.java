package dev.keyloom.store.cosmos.container;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The documents in the order of their last writes, which is the change feed of latest versions. */
public record WriteOrder() implements KeyIndex {
    public static final String NAME = " writes";

    public static byte[] startOf(long lsn) {
        return ByteBuffer.allocate(Long.BYTES).putLong(lsn).array();
    }

    public static long lsnOf(byte[] entry) {
        return ByteBuffer.wrap(entry).getLong();
    }

    public static byte[] documentKeyOf(byte[] entry) {
        return Arrays.copyOfRange(entry, Long.BYTES, entry.length);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<byte[]> prefixesOf(byte[] key, Document document) {
        return List.of(startOf(document.lsn()));
    }
}
