package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.table.KeyRanges;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.storage.HashRange;
import dev.keyloom.store.storage.ItemCollection;
import dev.keyloom.store.storage.Keyspace;
import dev.keyloom.store.storage.Snapshot;
import java.util.List;
import java.util.OptionalLong;

/** A table or index at one moment, in plain key order and by position. Each call costs a tree descent, at any size. */
public final class Browser implements AutoCloseable {
    /**
     * One entry, and the collection that it stands in.
     *
     * @param entry what the table or index holds
     * @param item the table's whole item
     */
    public record Row(long position, Item entry, Item item, ItemCollection collection) {}

    private final Snapshot<TableLayout> snapshot;
    private final View view;

    Browser(Snapshot<TableLayout> snapshot, View view) {
        this.snapshot = snapshot;
        this.view = view;
    }

    public KeySchema key() {
        return view.key();
    }

    public KeySchema tableKey() {
        return view.tableKey();
    }

    public long size() {
        return view.entries().size();
    }

    public long collectionCount() {
        return view.entries().collectionCount();
    }

    public List<Row> rows(long first, int count) {
        return view.entries().rows(first, count).stream()
                .map(row -> {
                    Item entry = Item.fromStored(row.value());
                    return new Row(row.position(), entry, view.itemOf(entry), row.collection());
                })
                .toList();
    }

    /** Where the item with this one's table key stands, if the table holds it and it is in this index. */
    public OptionalLong positionOf(Item item) {
        byte[] stored;
        try {
            stored = view.table().items().get(view.table().layout().storedKeyOf(item));
        } catch (DynamoException notAKeyOfThisTable) {
            return OptionalLong.empty();
        }
        byte[] key = stored == null ? null : view.storedKeyOf(Item.fromStored(stored));
        return key == null
                ? OptionalLong.empty()
                : OptionalLong.of(view.entries().rank(key));
    }

    /** As {@link #positionOf}, but only if the table's item equals this one in every attribute. */
    public OptionalLong positionOfExactly(Item item) {
        OptionalLong position = positionOf(item);
        return position.isPresent()
                        && rows(position.getAsLong(), 1).getFirst().item().equals(item)
                ? position
                : OptionalLong.empty();
    }

    /** Where the first entry stands whose key starts with these values. The last, unless a number, may be only a beginning. */
    public OptionalLong seek(List<? extends Scalar> keyValues) {
        return view.entries().seek(KeyRanges.startOf(keyValues));
    }

    /** See {@link Keyspace#survey}. */
    public List<HashRange> survey(int ranges, int largest) {
        return view.entries().survey(ranges, largest);
    }

    /** Where a collection that was found earlier starts now, if it is still there. */
    public OptionalLong positionOf(ItemCollection collection) {
        return view.entries().seek(collection.partition());
    }

    @Override
    public void close() {
        snapshot.close();
    }
}
