package dev.keyloom.exchange.infer;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in one key, which is read as segments between delimiters. */
final class KeyCursor {
    /** USER_42, user-42 or USER_ada, but neither USER_PROFILE nor a UUID that happens to start with letters. */
    private static final Pattern SOFT_PREFIX =
            Pattern.compile("(?!\\p{XDigit}{8}-)(?:\\p{L}++(?=[-_/][^@]*\\d[^@]*$)|\\p{Lu}{2,}+(?=[-_/].*\\p{Ll}))");

    private static final int NOWHERE = -1;

    private final String key;
    private final int softDelimiter;
    private int position;

    /**
     * A hyphen, underscore or slash is more often part of a value, so it delimits only a prefix, and only in a generic
     * key that has no other delimiter.
     */
    KeyCursor(String key, boolean generic) {
        this.key = key;
        Matcher prefix = generic && !isDelimited(key) ? SOFT_PREFIX.matcher(key) : null;
        softDelimiter = prefix != null && prefix.lookingAt() ? prefix.end() : NOWHERE;
    }

    static boolean isDelimited(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (isHardDelimiter(key, i)) {
                return true;
            }
        }
        return false;
    }

    int position() {
        return position;
    }

    int remaining() {
        return key.length() - position;
    }

    /** The delimiters that start so far ahead; empty if none does. */
    String delimiterAfter(int length) {
        int end = position + length;
        while (end < key.length() && isDelimiter(end)) {
            end++;
        }
        return key.substring(position + length, end);
    }

    /** The text up to the next delimiter. */
    String segment() {
        int end = position;
        while (end < key.length() && !isDelimiter(end)) {
            end++;
        }
        return key.substring(position, end);
    }

    /** Whether a text comes next, as one or more whole segments. */
    boolean isAt(String text) {
        return key.startsWith(text, position)
                && (text.length() == remaining() || isDelimiter(position + text.length()));
    }

    /** Whether a text comes next, and something after it. */
    boolean goesOnAfter(String text) {
        return key.startsWith(text, position) && text.length() < remaining();
    }

    String take(int length) {
        position += length;
        return key.substring(position - length, position);
    }

    private boolean isDelimiter(int index) {
        return index == softDelimiter || isHardDelimiter(key, index);
    }

    /** The colons of a time and of a URL are none. */
    private static boolean isHardDelimiter(String key, int index) {
        return switch (key.charAt(index)) {
            case '#', '|', '~' -> true;
            case ':' -> !key.startsWith("//", index + 1) && !(isDigit(key, index - 1) && isDigit(key, index + 1));
            default -> false;
        };
    }

    private static boolean isDigit(String key, int index) {
        return index >= 0 && index < key.length() && Character.isDigit(key.charAt(index));
    }
}
