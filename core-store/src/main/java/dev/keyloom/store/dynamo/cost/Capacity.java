package dev.keyloom.store.dynamo.cost;

/** The published rules. On-demand request units follow the same ones. */
public final class Capacity {
    public static final int READ_UNIT_BYTES = 4096;
    public static final int WRITE_UNIT_BYTES = 1024;

    /** What a transaction multiplies the table's units by. An index's units are not multiplied. */
    public static final int TRANSACTION_FACTOR = 2;

    private Capacity() {}

    /** For one item, or for all that one page of a query or scan read. Reading nothing costs the minimum. */
    public static double read(long bytes, boolean consistent) {
        return Math.max(1, Math.ceilDiv(bytes, READ_UNIT_BYTES)) * (consistent ? 1 : 0.5);
    }

    /** For the larger of an item's old and new size. */
    public static double write(long bytes) {
        return Math.max(1, Math.ceilDiv(bytes, WRITE_UNIT_BYTES));
    }

    /**
     * For an index entry that a write changes.
     *
     * @param bytesBefore the old entry's size, or 0 if the item was not in the index
     * @param bytesAfter the new entry's size, or 0 if the item is not in the index
     * @param keyChanges whether the entry moves, which is a delete and a put
     */
    public static double indexWrite(long bytesBefore, long bytesAfter, boolean keyChanges) {
        return keyChanges && bytesBefore > 0 && bytesAfter > 0
                ? write(bytesBefore) + write(bytesAfter)
                : write(Math.max(bytesBefore, bytesAfter));
    }
}
