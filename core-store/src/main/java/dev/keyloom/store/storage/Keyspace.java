package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items of a table, or the entries of an index, as one snapshot sees them. */
public final class Keyspace {
    private final Partitioning partitioning;
    private final Tree entries;
    private final Tree directory;
    private final ByteTotal total;

    Keyspace(Partitioning partitioning, Tree entries, Tree directory, ByteTotal total) {
        this.total = total;
        this.partitioning = partitioning;
        this.entries = entries;
        this.directory = directory;
    }

    public long size() {
        return entries.size();
    }

    public long collectionCount() {
        return directory.size();
    }

    public byte @Nullable [] get(byte[] key) {
        return entries.get(key);
    }

    public Cursor ascending(KeyRange range) {
        return entries.ascending(range);
    }

    public Cursor descending(KeyRange range) {
        return entries.descending(range);
    }

    /** How many keys are smaller: the position of the key, or of the one that would follow it. */
    public long rank(byte[] key) {
        return entries.rank(key);
    }

    /** Walks on in key order from a position. */
    public Cursor from(long position) {
        byte[] first = entries.keyAt(position);
        return entries.ascending(first == null ? KeyRange.NONE : new KeyRange(first, null));
    }

    /** An entry at its position, and the collection that it stands in. */
    public record Row(long position, byte[] key, byte[] value, ItemCollection collection) {}

    public List<Row> rows(long first, int count) {
        var rows = new ArrayList<Row>();
        Cursor cursor = from(first);
        ItemCollection collection = null;
        for (long position = first; rows.size() < count && cursor.next(); position++) {
            if (collection == null || position == collection.position() + collection.count()) {
                collection = collectionOf(cursor.key());
            }
            rows.add(new Row(position, cursor.key(), cursor.value(), collection));
        }
        return rows;
    }

    /** Where the first key stands that starts with some bytes, if any does. */
    public OptionalLong seek(byte[] start) {
        return ascending(KeyRange.startingWith(start)).next() ? OptionalLong.of(rank(start)) : OptionalLong.empty();
    }

    /** It takes two descents, whatever the count. */
    public long countIn(KeyRange range) {
        return range.isEmpty() ? 0 : (range.to() instanceof byte[] end ? rank(end) : size()) - rank(range.from());
    }

    /** The size of all its entries. The first call after a file is opened walks the directory. */
    public long bytes() {
        return total.in(directory);
    }

    /** Walks the whole directory. Each of some equal ranges of hashes names so many of its largest collections. */
    public List<HashRange> survey(int ranges, int largest) {
        List<Survey> surveys =
                Stream.generate(() -> new Survey(largest)).limit(ranges).toList();
        for (Cursor collections = directory.ascending(KeyRange.ALL); collections.next(); ) {
            byte[] place = collections.key();
            surveys.get(partitioning.rangeOf(place, ranges))
                    .add(
                            Arrays.copyOfRange(place, partitioning.hashLength(), place.length),
                            Tally.decode(collections.value()));
        }
        return surveys.stream().map(survey -> survey.result(entries)).toList();
    }

    public ItemCollection collectionOf(byte[] key) {
        byte[] partition = partitioning.partitionOf(key);
        Tally tally = Tally.decode(directory.get(Tally.directoryKey(partitioning, partition)));
        return new ItemCollection(partition, entries.rank(partition), tally.count(), tally.bytes());
    }

    /**
     * Walks the collections whose hash lies in a range: in hash order, and each one in key order.
     *
     * @param after the key to resume behind, which need not exist
     */
    public Cursor inHashOrder(KeyRange hashes, byte @Nullable [] after) {
        if (after == null) {
            return new HashOrderCursor(directory.ascending(hashes), null);
        }
        byte[] partition = partitioning.partitionOf(after);
        byte[] place = Tally.directoryKey(partitioning, partition);
        Cursor remainder = hashes.contains(place)
                ? entries.ascending(KeyRange.startingWith(partition).after(after))
                : null;
        return new HashOrderCursor(directory.ascending(hashes.after(place)), remainder);
    }

    KeyspaceWriter fork(ToIntFunction<byte[]> sizes) {
        return new KeyspaceWriter(
                partitioning, sizes, MemoryBacking.fork(entries), MemoryBacking.fork(directory), total);
    }

    private final class HashOrderCursor implements Cursor {
        private final Cursor collections;
        private @Nullable Cursor items;

        HashOrderCursor(Cursor collections, @Nullable Cursor items) {
            this.collections = collections;
            this.items = items;
        }

        @Override
        public boolean next() {
            while (items == null || !items.next()) {
                if (!collections.next()) {
                    return false;
                }
                byte[] place = collections.key();
                byte[] partition = Arrays.copyOfRange(place, partitioning.hashLength(), place.length);
                items = entries.ascending(KeyRange.startingWith(partition));
            }
            return true;
        }

        @Override
        public byte[] key() {
            return requireNonNull(items).key();
        }

        @Override
        public byte[] value() {
            return requireNonNull(items).value();
        }
    }
}
