package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.storage.Entry;
import dev.keyloom.store.storage.Index;
import dev.keyloom.store.storage.Partitioning;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** An index as the store sees it: a function from an item to its entry. */
public record IndexLayout(IndexSchema schema, KeySchema tableKey) implements Index {
    @Override
    public String name() {
        return schema.name();
    }

    @Override
    public Partitioning partitioning() {
        return new HashPartitioning(schema.key().partition().size());
    }

    @Override
    public List<Entry> entriesOf(byte[] key, byte[] stored) {
        Item item = Item.fromStored(stored);
        byte[] entryKey = keyOf(item, key);
        return entryKey == null
                ? List.of()
                : List.of(new Entry(entryKey, project(item).stored()));
    }

    public boolean projects(String attribute) {
        return projectsAll()
                || schema.projection().named().contains(attribute)
                || schema.key().positionOf(attribute) >= 0
                || tableKey.positionOf(attribute) >= 0;
    }

    public boolean projectsAll() {
        return schema.projection().all();
    }

    /** The table's key attributes and the index's: what tells one entry from every other. */
    public SequencedSet<String> keyNames() {
        var names = new LinkedHashSet<>(tableKey.names());
        names.addAll(schema.key().names());
        return names;
    }

    /**
     * The stored key of an item's entry, or null if the item is not in the index. Items with equal index keys follow
     * a hash of their table key, because the service promises no order for them and a design must not rely on one.
     */
    public byte @Nullable [] keyOf(Item item, byte[] keyInTable) {
        var bytes = new KeyBytes();
        int room = TableLayout.MAX_PARTITION_KEY_BYTES;
        for (int position = 0; position < schema.key().size(); position++) {
            KeyAttribute attribute = schema.key().get(position);
            if (!(item.get(attribute.name()) instanceof Scalar value)
                    || value.type() != attribute.type()
                    || value.size() == 0) {
                return null;
            }
            // An item that was stored before the index was added can have a key that a write would be refused for.
            room = (position == schema.key().partition().size() ? TableLayout.MAX_SORT_KEY_BYTES : room) - value.size();
            if (room < 0) {
                return null;
            }
            bytes.part(value);
        }
        var tieBreak = new CRC32C();
        tieBreak.update(schema.local() ? 1 : 0);
        tieBreak.update(keyInTable);
        return bytes.raw(ByteBuffer.allocate(Integer.BYTES)
                        .putInt((int) tieBreak.getValue())
                        .array())
                .raw(keyInTable)
                .toArray();
    }

    Item project(Item item) {
        return projectsAll()
                ? item
                : item.only(item.names().stream().filter(this::projects).toList());
    }
}
