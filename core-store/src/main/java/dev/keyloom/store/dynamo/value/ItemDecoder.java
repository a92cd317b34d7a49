package dev.keyloom.store.dynamo.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** One pass over the stored form that {@link Tag} describes. */
final class ItemDecoder {
    /** Odd, and 2^32 over the golden ratio: multiplying by it spreads nearby values apart. */
    private static final int HASH_SPREAD = 0x9E3779B9;

    private final byte[] bytes;
    private int position = Tag.HEADER_LENGTH;

    ItemDecoder(byte[] bytes) {
        this.bytes = bytes;
    }

    static int sizeOf(byte[] stored) {
        return (int) Tag.HEADER.get(stored, 0);
    }

    /** Moves to the value of an attribute, and says whether there is one. */
    boolean seek(String name) {
        while (position < bytes.length) {
            int length = varint();
            position += length;
            if (isNameJustPassed(length, name)) {
                return true;
            }
            skipValue();
        }
        return false;
    }

    @Nullable
    Value find(String name) {
        return seek(name) ? value() : null;
    }

    List<String> names() {
        var names = new ArrayList<String>();
        while (position < bytes.length) {
            names.add(text(varint(), UTF_8));
            skipValue();
        }
        return names;
    }

    SequencedMap<String, Value> attributes() {
        return members(bytes.length);
    }

    /** A hash that ignores the order of attributes, map members and set members, and decodes nothing. */
    int hash() {
        return hashOfParts(Tag.MAP, bytes.length);
    }

    private int hashOfParts(byte container, int end) {
        int hash = container;
        while (position < end) {
            int name = container == Tag.MAP ? hashOfBytes(varint()) : 0;
            int part = Integer.rotateLeft((name ^ hashOfValue()) * HASH_SPREAD, 15);
            hash = container == Tag.LIST ? 31 * hash + part : hash + part;
        }
        return hash;
    }

    private int hashOfValue() {
        byte tag = bytes[position++];
        int length = varint();
        boolean isContainer = tag == Tag.LIST || tag == Tag.MAP || tag == Tag.SET;
        return HASH_SPREAD * (isContainer ? hashOfParts(tag, position + length) : tag + 31 * hashOfBytes(length));
    }

    private int hashOfBytes(int length) {
        int hash = 1;
        for (int end = position + length; position < end; position++) {
            hash = 257 * hash + bytes[position];
        }
        return hash;
    }

    /** Compares without decoding, for as long as the name is ASCII. */
    private boolean isNameJustPassed(int length, String name) {
        int start = position - length;
        for (int i = 0; i < length; i++) {
            if (bytes[start + i] < 0) {
                return name.equals(new String(bytes, start, length, UTF_8));
            }
            if (i == name.length() || bytes[start + i] != name.charAt(i)) {
                return false;
            }
        }
        return length == name.length();
    }

    private void skipValue() {
        position++;
        int length = varint();
        position += length;
    }

    private Value value() {
        byte tag = bytes[position++];
        int length = varint();
        return switch (tag) {
            case Tag.STRING -> new StringValue(text(length, UTF_8));
            case Tag.NUMBER -> new NumberValue(new BigDecimal(text(length, ISO_8859_1)));
            case Tag.BINARY -> binary(length);
            case Tag.FALSE, Tag.TRUE -> new BooleanValue(tag == Tag.TRUE);
            case Tag.NULL -> NullValue.NULL;
            case Tag.LIST -> new ListValue(elements(position + length, Value.class));
            case Tag.MAP -> new MapValue(members(position + length));
            case Tag.SET -> SetValue.of(elements(position + length, Scalar.class));
            default -> throw new IllegalStateException("A stored item has the unknown tag " + tag);
        };
    }

    private SequencedMap<String, Value> members(int end) {
        var members = new LinkedHashMap<String, Value>();
        while (position < end) {
            members.put(text(varint(), UTF_8), value());
        }
        return members;
    }

    private <V extends Value> List<V> elements(int end, Class<V> kind) {
        var elements = new ArrayList<V>();
        while (position < end) {
            elements.add(kind.cast(value()));
        }
        return elements;
    }

    private String text(int length, Charset charset) {
        position += length;
        return new String(bytes, position - length, length, charset);
    }

    private BinaryValue binary(int length) {
        position += length;
        return new BinaryValue(Arrays.copyOfRange(bytes, position - length, position));
    }

    private int varint() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
