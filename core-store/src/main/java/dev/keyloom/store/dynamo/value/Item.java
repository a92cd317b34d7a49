package dev.keyloom.store.dynamo.value;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * An item, or a key. It stays in its stored form and decodes an attribute only when asked for it. The order of
 * attributes is kept for display, and plays no part in equality.
 */
public final class Item {
    public static final Item EMPTY = of(Map.of());

    private final byte[] stored;

    /** Worked out on first use. Two threads may both do so, to the same result. */
    private int hash;

    private Item(byte[] stored) {
        this.stored = stored;
    }

    /** Refuses values nested deeper than DynamoDB allows. */
    public static Item of(Map<String, ? extends Value> attributes) {
        return new Item(ItemEncoder.encode(attributes));
    }

    public static Item of(String name, Value value) {
        return of(Map.of(name, value));
    }

    public static Item of(String name, Value value, String secondName, Value secondValue) {
        var attributes = new LinkedHashMap<String, Value>();
        attributes.put(name, value);
        attributes.put(secondName, secondValue);
        return of(attributes);
    }

    /** Wraps what {@link #stored} gave, without copying it. */
    public static Item fromStored(byte[] stored) {
        return new Item(stored);
    }

    /** The stored form itself, which nobody may change. */
    public byte[] stored() {
        return stored;
    }

    /** Its size by DynamoDB's rules: what limits and capacity are counted in. */
    public int size() {
        return ItemDecoder.sizeOf(stored);
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public @Nullable Value get(String name) {
        return new ItemDecoder(stored).find(name);
    }

    public boolean has(String name) {
        return new ItemDecoder(stored).seek(name);
    }

    /** The attribute names in order, without decoding any value. */
    public List<String> names() {
        return new ItemDecoder(stored).names();
    }

    /** All attributes, decoded into a map of the caller's own. */
    public SequencedMap<String, Value> toMap() {
        return new ItemDecoder(stored).attributes();
    }

    public Item with(String name, Value value) {
        var attributes = toMap();
        attributes.put(name, value);
        return of(attributes);
    }

    public Item without(String name) {
        var attributes = toMap();
        attributes.remove(name);
        return of(attributes);
    }

    /** The same item with one attribute under another name, in its old place. */
    public Item renamed(String from, String to) {
        if (!has(from)) {
            return this;
        }
        var attributes = new LinkedHashMap<String, Value>();
        toMap().forEach((name, value) -> attributes.put(name.equals(from) ? to : name, value));
        return of(attributes);
    }

    /** Those of the named attributes that it has, in the order of the names. */
    public Item only(Collection<String> names) {
        var attributes = new LinkedHashMap<String, Value>();
        for (String name : names) {
            Value value = get(name);
            if (value != null) {
                attributes.put(name, value);
            }
        }
        return of(attributes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Item that
                && stored.length == that.stored.length
                && (Arrays.equals(stored, that.stored)
                        || (hashCode() == that.hashCode() && toMap().equals(that.toMap())));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = new ItemDecoder(stored).hash();
        }
        return hash;
    }

    /** Its DynamoDB JSON. */
    @Override
    public String toString() {
        return JsonText.of(json -> DynamoJson.write(json, this));
    }
}
