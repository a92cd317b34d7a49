package dev.keyloom.store.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of keys or hashes in unsigned byte order.
 *
 * @param from the first one included
 * @param to the first one left out, or null for no end
 */
public record KeyRange(byte[] from, byte @Nullable [] to) {
    public static final KeyRange ALL = new KeyRange(new byte[0], null);
    public static final KeyRange NONE = new KeyRange(new byte[0], new byte[0]);

    public static KeyRange startingWith(byte[] prefix) {
        int last = prefix.length - 1;
        while (last >= 0 && prefix[last] == (byte) 0xFF) {
            last--;
        }
        if (last < 0) {
            return new KeyRange(prefix, null);
        }
        byte[] to = Arrays.copyOf(prefix, last + 1);
        to[last]++;
        return new KeyRange(prefix, to);
    }

    public boolean contains(byte[] key) {
        return Arrays.compareUnsigned(key, from) >= 0 && !endsBy(key);
    }

    /** The part of this range that follows a key. */
    public KeyRange after(byte[] key) {
        return Arrays.compareUnsigned(key, from) < 0 ? this : new KeyRange(Arrays.copyOf(key, key.length + 1), to);
    }

    /** The part of this range that precedes a key. */
    public KeyRange before(byte[] key) {
        return endsBy(key) ? this : new KeyRange(from, key);
    }

    public KeyRange intersect(KeyRange other) {
        var later = new KeyRange(Arrays.compareUnsigned(from, other.from) < 0 ? other.from : from, to);
        return other.to == null ? later : later.before(other.to);
    }

    public boolean isEmpty() {
        return endsBy(from);
    }

    boolean endsBy(byte[] key) {
        return to != null && Arrays.compareUnsigned(key, to) >= 0;
    }
}
