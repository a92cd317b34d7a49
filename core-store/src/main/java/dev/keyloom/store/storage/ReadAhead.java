package dev.keyloom.store.storage;

/**
 * A cursor that brings the start of its values into the processor's cache a batch at a time. In a large table each
 * value is a cache miss or two. Read in one tight loop they overlap, where a reader that works on each value in turn
 * would wait for them one after another.
 */
public final class ReadAhead implements Cursor {
    private static final int LARGEST_BATCH = 32;
    private static final int CACHE_LINE = 64;

    private final Cursor source;
    private final byte[][] keys;
    private final byte[][] values;
    private int count;
    private int current = -1;
    private boolean exhausted;

    /** Only written to: with nowhere to go, the reads that fetch the values would be optimised away. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    /** Reads ahead by no more than the number of entries that are wanted. */
    public ReadAhead(Cursor source, int wanted) {
        this.source = source;
        this.keys = new byte[Math.min(wanted, LARGEST_BATCH)][];
        this.values = new byte[keys.length][];
    }

    @Override
    public boolean next() {
        if (++current >= count && !exhausted) {
            readBatch();
        }
        return current < count;
    }

    @Override
    public byte[] key() {
        return keys[current];
    }

    @Override
    public byte[] value() {
        return values[current];
    }

    private void readBatch() {
        int read = 0;
        for (; read < keys.length && source.next(); read++) {
            keys[read] = source.key();
            values[read] = source.value();
        }
        int sum = 0;
        for (int i = 0; i < read; i++) {
            byte[] value = values[i];
            // Its length is in the line before these two.
            int last = value.length - 1;
            sum += last < 0
                    ? 0
                    : value[Math.min(last, CACHE_LINE - Long.BYTES)]
                            + value[Math.min(last, 2 * CACHE_LINE - Long.BYTES)];
        }
        fetched = sum;
        current = 0;
        count = read;
        exhausted = read < keys.length;
    }
}
