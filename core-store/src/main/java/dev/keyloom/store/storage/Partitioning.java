package dev.keyloom.store.storage;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** How a dialect's keys fall into item collections, and where those lie in hash order. */
public interface Partitioning {
    /** How many leading bytes of a key name its collection. No such name may be a prefix of another. */
    int partitionLength(byte[] key);

    /** The length of every array that {@link #hash} returns. */
    int hashLength();

    byte[] hash(byte[] partition);

    /** Which of so many equal ranges a hash falls into. */
    default int rangeOf(byte[] hash, int ranges) {
        return (int) Math.unsignedMultiplyHigh(
                ByteBuffer.wrap(Arrays.copyOf(hash, Long.BYTES)).getLong(), ranges);
    }

    default byte[] partitionOf(byte[] key) {
        return Arrays.copyOf(key, partitionLength(key));
    }
}
