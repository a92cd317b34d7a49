package dev.keyloom.ui.partitions;

/**
 * The cell that keys act on, and the rows that are marked with it.
 *
 * @param row its position in the table or index, or -1 for none
 * @param anchor the row at the other end of the marked ones
 */
record Caret(long row, int column, long anchor) {
    static final Caret NONE = new Caret(-1, 1, -1);

    boolean isSet() {
        return row >= 0;
    }

    boolean marks(long position) {
        return isSet() && position >= top() && position < top() + rowCount();
    }

    long top() {
        return Math.min(row, anchor);
    }

    long rowCount() {
        return Math.abs(row - anchor) + 1;
    }

    Caret onRow(long other) {
        return other == row ? this : new Caret(other, column, other);
    }
}
