package dev.keyloom.store.storage;

import java.util.Arrays;
import java.util.Comparator;

/**
 * A stable sort of entries by key. Comparing two keys means waiting for memory twice, so it sorts numbers that hold a
 * few bytes of each key with the entry's position, and then goes on within each run of equal bytes.
 */
final class KeySort {
    static final Comparator<Entry> BY_KEY = (one, other) -> Arrays.compareUnsigned(one.key(), other.key());

    private static final int BYTES_AT_ONCE = 5;
    private static final int POSITION_BITS = Long.SIZE - Byte.SIZE * BYTES_AT_ONCE;
    private static final int POSITIONS = 1 << POSITION_BITS;

    /** So few keys stay in the processor's cache. */
    private static final int FEW = 64;

    private KeySort() {}

    static void sort(Entry[] entries, int count) {
        sort(entries, 0, count, 0);
    }

    /** All the keys have the same first bytes, taking a key that ends among those to go on with zeros. */
    private static void sort(Entry[] entries, int from, int to, int sorted) {
        if (to - from <= FEW || to - from > POSITIONS) {
            Arrays.sort(entries, from, to, BY_KEY);
            return;
        }
        int offset = sharedLength(entries, from, to, sorted);
        if (offset < 0) {
            Arrays.sort(entries, from, to, BY_KEY);
            return;
        }
        Entry[] unsorted = Arrays.copyOfRange(entries, from, to);
        long[] heads = new long[unsorted.length];
        for (int i = 0; i < heads.length; i++) {
            heads[i] = (bytesAt(unsorted[i].key(), offset) << POSITION_BITS | i) ^ Long.MIN_VALUE;
        }
        Arrays.sort(heads);
        for (int start = 0, i = 0; i < heads.length; i++) {
            entries[from + i] = unsorted[(int) heads[i] & (POSITIONS - 1)];
            if (i + 1 == heads.length || heads[i + 1] >> POSITION_BITS != heads[i] >> POSITION_BITS) {
                sort(entries, from + start, from + i + 1, offset + BYTES_AT_ONCE);
                start = i + 1;
            }
        }
    }

    /** Where two of the keys first differ, or -1 if one of them has ended before. */
    private static int sharedLength(Entry[] entries, int from, int to, int known) {
        byte[] first = entries[from].key();
        int shared = first.length;
        for (int i = from; i < to; i++) {
            byte[] key = entries[i].key();
            if (key.length <= known) {
                return -1;
            }
            int differs = Arrays.mismatch(first, known, shared, key, known, Math.min(shared, key.length));
            shared = differs < 0 ? shared : known + differs;
        }
        return shared;
    }

    private static long bytesAt(byte[] key, int offset) {
        long bytes = 0;
        for (int i = offset; i < offset + BYTES_AT_ONCE; i++) {
            bytes = bytes << Byte.SIZE | (i < key.length ? key[i] & 0xFF : 0);
        }
        return bytes;
    }
}
