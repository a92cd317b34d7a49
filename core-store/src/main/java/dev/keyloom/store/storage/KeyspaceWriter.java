package dev.keyloom.store.storage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writable side of a keyspace, which keeps the directory in step with the entries. */
final class KeyspaceWriter {
    /** A value to store, or with null a key to remove. */
    record Edit(byte[] key, byte @Nullable [] value) {}

    private final Partitioning partitioning;
    private final ToIntFunction<byte[]> sizes;
    private final Tree entries;
    private final Tree directory;
    private ByteTotal total;

    // A run of writes to one collection updates the directory once.
    private byte[] pendingPartition = {};
    private Tally pending = Tally.NONE;

    KeyspaceWriter(
            Partitioning partitioning, ToIntFunction<byte[]> sizes, Tree entries, Tree directory, ByteTotal total) {
        this.total = total;
        this.partitioning = partitioning;
        this.sizes = sizes;
        this.entries = entries;
        this.directory = directory;
    }

    static KeyspaceWriter open(
            Function<String, Tree> trees, String name, Partitioning partitioning, ToIntFunction<byte[]> sizes) {
        Tree entries = trees.apply("entries " + name);
        Tree directory = trees.apply("directory " + name);
        return new KeyspaceWriter(partitioning, sizes, entries, directory, ByteTotal.of(directory));
    }

    byte @Nullable [] get(byte[] key) {
        return entries.get(key);
    }

    /**
     * Sorts the edits and applies them. In key order they visit each page and each collection once; edits to one key
     * keep their order.
     */
    void apply(List<Edit> edits) {
        edits.sort(Comparator.comparing(Edit::key, Arrays::compareUnsigned));
        for (Edit edit : edits) {
            set(edit.key(), edit.value(), this::addToDirectory);
        }
        flushTally(this::addToDirectory);
    }

    /**
     * Adds any number of entries that come in key order. The directory is in another order, so its changes are sorted first.
     *
     * @param added hears of each entry
     * @param pause is taken after each change to a tree
     */
    void fill(Cursor sorted, Sorter tallies, BiConsumer<byte[], byte[]> added, Runnable pause) {
        BiConsumer<byte[], Tally> later = (place, tally) -> tallies.add(new Entry(place, tally.encode()));
        for (; sorted.next(); pause.run()) {
            set(sorted.key(), sorted.value(), later);
            added.accept(sorted.key(), sorted.value());
        }
        flushTally(later);
        for (Cursor cursor = tallies.sorted(); cursor.next(); pause.run()) {
            addToDirectory(cursor.key(), Tally.decode(cursor.value()));
        }
    }

    void copyFrom(KeyspaceWriter source, Runnable pause) {
        entries.addAll(source.entries, pause);
        directory.addAll(source.directory, pause);
        total = source.total;
    }

    Stream<Tree> trees() {
        return Stream.of(entries, directory);
    }

    private void set(byte[] key, byte @Nullable [] value, BiConsumer<byte[], Tally> tallies) {
        byte[] old = entries.set(key, value);
        int length = partitioning.partitionLength(key);
        if (!Arrays.equals(key, 0, length, pendingPartition, 0, pendingPartition.length)) {
            flushTally(tallies);
            pendingPartition = Arrays.copyOf(key, length);
        }
        pending = pending.plus((value == null ? 0 : 1) - (old == null ? 0 : 1), sizeOf(value) - sizeOf(old));
    }

    /** A view that later writes do not change. */
    Keyspace freeze() {
        return new Keyspace(partitioning, entries.copy(), directory.copy(), total);
    }

    private long sizeOf(byte @Nullable [] value) {
        return value == null ? 0 : sizes.applyAsInt(value);
    }

    private void flushTally(BiConsumer<byte[], Tally> tallies) {
        if (!pending.equals(Tally.NONE)) {
            tallies.accept(Tally.directoryKey(partitioning, pendingPartition), pending);
            pending = Tally.NONE;
        }
    }

    private void addToDirectory(byte[] place, Tally more) {
        Tally sum = Tally.decode(directory.get(place)).plus(more.count(), more.bytes());
        directory.set(place, sum.count() == 0 ? null : sum.encode());
        total = total.plus(more.bytes());
    }
}
