package dev.keyloom.store.dynamo.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.error.DynamoException;

/** A string. It sorts by its UTF-8 bytes, which differs from {@link String#compareTo} above U+FFFF. */
public record StringValue(String text) implements Scalar {
    @Override
    public ValueType type() {
        return ValueType.S;
    }

    @Override
    public int size() {
        return utf8Length(text);
    }

    @Override
    public byte[] orderedBytes() {
        return text.getBytes(UTF_8);
    }

    /** Also refuses half of a surrogate pair, which encoding would silently turn into a question mark. */
    static int utf8Length(String text) {
        int length = 0;
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw DynamoException.invalidParameter(
                        "A string holds U+%X, which is half of a character".formatted(point));
            }
            length += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            i += Character.charCount(point);
        }
        return length;
    }
}
