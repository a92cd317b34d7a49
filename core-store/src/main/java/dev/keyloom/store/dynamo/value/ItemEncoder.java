package dev.keyloom.store.dynamo.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** Writes the stored form that {@link Tag} describes. */
final class ItemEncoder {
    static final int MAX_DEPTH = 32;

    private static final int MAX_VARINT_LENGTH = 5;
    private static final byte[] NOTHING = {};

    private byte[] bytes;
    private int length;

    private ItemEncoder(int capacity) {
        bytes = new byte[capacity];
    }

    static byte[] encode(Map<String, ? extends Value> attributes) {
        int size = MapValue.sizeOf(attributes);
        var encoder = new ItemEncoder(size + 4 * attributes.size() + 16);
        Tag.HEADER.set(encoder.bytes, 0, size);
        encoder.length = Tag.HEADER_LENGTH;
        encoder.members(attributes, 1);
        return encoder.toArray();
    }

    private ItemEncoder members(Map<String, ? extends Value> members, int depth) {
        for (var member : members.entrySet()) {
            field(member.getKey().getBytes(UTF_8));
            value(member.getValue(), depth);
        }
        return this;
    }

    private ItemEncoder elements(Collection<? extends Value> elements, int depth) {
        for (Value element : elements) {
            value(element, depth);
        }
        return this;
    }

    private void value(Value value, int depth) {
        if (depth > MAX_DEPTH) {
            throw DynamoJson.tooDeep();
        }
        switch (value) {
            case StringValue(var text) -> tagged(Tag.STRING, text.getBytes(UTF_8));
            case NumberValue number -> tagged(Tag.NUMBER, number.text().getBytes(ISO_8859_1));
            case BinaryValue(var content) -> tagged(Tag.BINARY, content);
            case BooleanValue(var truth) -> tagged(truth ? Tag.TRUE : Tag.FALSE, NOTHING);
            case NullValue _ -> tagged(Tag.NULL, NOTHING);
            case ListValue(var elements) ->
                tagged(Tag.LIST, nested().elements(elements, depth + 1).toArray());
            case MapValue(var members) ->
                tagged(Tag.MAP, nested().members(members, depth + 1).toArray());
            case SetValue(var _, var members) ->
                tagged(Tag.SET, nested().elements(members, depth).toArray());
        }
    }

    private static ItemEncoder nested() {
        return new ItemEncoder(64);
    }

    private void tagged(byte tag, byte[] payload) {
        reserve(1);
        bytes[length++] = tag;
        field(payload);
    }

    private void field(byte[] content) {
        reserve(MAX_VARINT_LENGTH + content.length);
        int rest = content.length;
        while (rest >= 0x80) {
            bytes[length++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[length++] = (byte) rest;
        System.arraycopy(content, 0, bytes, length, content.length);
        length += content.length;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
        }
    }

    private byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }
}
