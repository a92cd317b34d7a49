package dev.keyloom.store.syntax;

/** Text that can be read only so often, which stops a regular expression that backtracks without end. */
public final class RationedText implements CharSequence {
    private static final int READS_OF_A_CHARACTER = 1000;

    public static final class UsedUp extends RuntimeException {
        UsedUp() {
            super(null, null, false, false);
        }
    }

    private final String text;
    private long readsLeft;

    public RationedText(String text) {
        this.text = text;
        readsLeft = (text.length() + 1L) * READS_OF_A_CHARACTER;
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft < 0) {
            throw new UsedUp();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
