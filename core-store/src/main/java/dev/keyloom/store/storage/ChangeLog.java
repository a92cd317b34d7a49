package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The changes to one table, oldest first. */
public final class ChangeLog {

    /** Stands in for the newest trimmed record, so that sequences never start over. */
    private static final byte[] TRIMMED = {};

    private final Tree records;

    ChangeLog(Tree records) {
        this.records = records;
    }

    /** The sequence of the newest change, or 0 before the first. */
    public long lastSequence() {
        byte[] last = records.keyAt(records.size() - 1);
        return last == null ? 0 : ByteBuffer.wrap(last).getLong();
    }

    /** The sequence of the newest change that has been trimmed, or 0. */
    public long trimmedThrough() {
        Cursor first = records.ascending(KeyRange.ALL);
        return first.next() && first.value().length == 0
                ? ByteBuffer.wrap(first.key()).getLong()
                : 0;
    }

    /** The sequence of the last change before the first that is not older than a time, or 0. */
    public long lastBefore(Instant time) {
        long last = 0;
        for (Cursor cursor = records.ascending(KeyRange.ALL);
                cursor.next()
                        && (cursor.value().length == 0
                                || decode(cursor.key(), cursor.value()).time().isBefore(time)); ) {
            last = ByteBuffer.wrap(cursor.key()).getLong();
        }
        return last;
    }

    /** The changes that follow a sequence and have not been trimmed. */
    public List<LoggedChange> after(long sequence, int limit) {
        var changes = new ArrayList<LoggedChange>();
        Cursor cursor = records.ascending(KeyRange.ALL.after(keyOf(Math.max(0, sequence))));
        while (changes.size() < limit && cursor.next()) {
            if (cursor.value().length > 0) {
                changes.add(decode(cursor.key(), cursor.value()));
            }
        }
        return changes;
    }

    void append(List<Change> transaction, Instant time, boolean automatic) {
        long first = lastSequence() + 1;
        long sequence = first;
        for (Change change : transaction) {
            records.put(keyOf(sequence++), encode(first, time, change, automatic));
        }
    }

    void trimThrough(long sequence) {
        byte[] last = keyOf(Math.clamp(sequence, 0, lastSequence()));
        if (records.get(last) == null) {
            return;
        }
        for (Cursor cursor = records.ascending(KeyRange.ALL.before(last)); cursor.next(); ) {
            records.remove(cursor.key());
        }
        records.put(last, TRIMMED);
    }

    Tree records() {
        return records;
    }

    private static byte[] keyOf(long sequence) {
        return ByteBuffer.allocate(Long.BYTES).putLong(sequence).array();
    }

    private static byte[] encode(long transaction, Instant time, Change change, boolean automatic) {
        int length = 2 * Long.BYTES
                + Fields.lengthOf(change.key())
                + Fields.lengthOf(change.before())
                + Fields.lengthOf(change.after());
        // One byte more at the end marks an automatic change.
        ByteBuffer buffer = ByteBuffer.allocate(length + (automatic ? 1 : 0))
                .putLong(transaction)
                .putLong(time.toEpochMilli());
        Fields.put(buffer, change.key());
        Fields.put(buffer, change.before());
        Fields.put(buffer, change.after());
        return buffer.array();
    }

    private static LoggedChange decode(byte[] key, byte[] stored) {
        var buffer = ByteBuffer.wrap(stored);
        return new LoggedChange(
                ByteBuffer.wrap(key).getLong(),
                buffer.getLong(),
                Instant.ofEpochMilli(buffer.getLong()),
                requireNonNull(Fields.take(buffer)),
                Fields.take(buffer),
                Fields.take(buffer),
                buffer.hasRemaining());
    }
}
