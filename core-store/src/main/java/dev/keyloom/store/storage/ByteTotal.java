package dev.keyloom.store.storage;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The size of a keyspace at one moment. No file holds it: every moment shares the size at opening, which the first who
 * asks works out, and knows its own difference from that.
 */
record ByteTotal(AtomicLong atOpening, long added) {
    private static final long UNKNOWN = -1;

    static ByteTotal of(Tree directory) {
        return new ByteTotal(new AtomicLong(directory.size() == 0 ? 0 : UNKNOWN), 0);
    }

    ByteTotal plus(long bytes) {
        return bytes == 0 ? this : new ByteTotal(atOpening, added + bytes);
    }

    /** The directory must be that of the same moment. */
    long in(Tree directory) {
        if (atOpening.get() == UNKNOWN) {
            long bytes = 0;
            for (Cursor cursor = directory.ascending(KeyRange.ALL); cursor.next(); ) {
                bytes += Tally.decode(cursor.value()).bytes();
            }
            atOpening.set(bytes - added);
        }
        return atOpening.get() + added;
    }
}
