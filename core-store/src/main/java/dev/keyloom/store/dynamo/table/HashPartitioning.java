package dev.keyloom.store.dynamo.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keyloom.store.storage.KeyRange;
import dev.keyloom.store.storage.Partitioning;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/**
 * DynamoDB's scan order, as observed from outside: the MD5 of "Outliers" and the partition key, whose first twelve
 * bits pick one of the buckets that segments share out.
 *
 * @param parts how many attributes the partition key has
 */
public record HashPartitioning(int parts) implements Partitioning {
    private static final byte[] SALT = "Outliers".getBytes(US_ASCII);
    private static final int HASH_LENGTH = 6;
    private static final int BUCKETS = 1 << 12;

    /** The hashes that one segment of a parallel scan covers. */
    public static KeyRange segment(int number, int total) {
        int first = firstBucket(number, total);
        int end = firstBucket(number + 1, total);
        // With more segments than buckets, some have none, and the last ones start past the last bucket.
        return first == end ? KeyRange.NONE : new KeyRange(startOf(first), end == BUCKETS ? null : startOf(end));
    }

    @Override
    public int partitionLength(byte[] key) {
        return KeyBytes.lengthOfParts(key, parts);
    }

    @Override
    public int hashLength() {
        return HASH_LENGTH;
    }

    @Override
    public byte[] hash(byte[] partition) {
        try {
            MessageDigest md5 = MessageDigest.getInstance("MD5");
            md5.update(SALT);
            return Arrays.copyOf(md5.digest(KeyBytes.unescape(partition)), HASH_LENGTH);
        } catch (NoSuchAlgorithmException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static int firstBucket(int segment, int total) {
        return (int) Math.ceilDiv((long) BUCKETS * segment, total);
    }

    private static byte[] startOf(int bucket) {
        return new byte[] {(byte) (bucket >>> 4), (byte) (bucket << 4)};
    }
}
