package dev.keyloom.store.storage;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What the directory holds for one collection. */
record Tally(long count, long bytes) {
    static final Tally NONE = new Tally(0, 0);

    static Tally decode(byte @Nullable [] stored) {
        if (stored == null) {
            return NONE;
        }
        var buffer = ByteBuffer.wrap(stored);
        return new Tally(buffer.getLong(), buffer.getLong());
    }

    /** The hash comes first, which puts the directory in scan order. */
    static byte[] directoryKey(Partitioning partitioning, byte[] partition) {
        byte[] hash = partitioning.hash(partition);
        return ByteBuffer.allocate(hash.length + partition.length)
                .put(hash)
                .put(partition)
                .array();
    }

    byte[] encode() {
        return ByteBuffer.allocate(2 * Long.BYTES).putLong(count).putLong(bytes).array();
    }

    Tally plus(long moreItems, long moreBytes) {
        return new Tally(count + moreItems, bytes + moreBytes);
    }
}
