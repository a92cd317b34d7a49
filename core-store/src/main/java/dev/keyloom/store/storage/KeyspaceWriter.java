package dev.keyloom.store.storage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The writable side of a keyspace, which keeps the directory in step with the entries. */
final class KeyspaceWriter {
    /** A value to store, or with null a key to remove. */
    record Edit(byte[] key, byte @Nullable [] value) {}

    private final Partitioning partitioning;
    private final ToIntFunction<byte[]> sizes;
    private final Tree entries;
    private final Tree directory;

    // A run of writes to one collection updates the directory once.
    private byte[] pendingPartition = {};
    private Tally pending = Tally.NONE;

    KeyspaceWriter(Partitioning partitioning, ToIntFunction<byte[]> sizes, Tree entries, Tree directory) {
        this.partitioning = partitioning;
        this.sizes = sizes;
        this.entries = entries;
        this.directory = directory;
    }

    static KeyspaceWriter open(Backing backing, String name, Partitioning partitioning, ToIntFunction<byte[]> sizes) {
        return new KeyspaceWriter(
                partitioning, sizes, backing.open("entries " + name), backing.open("directory " + name));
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
        edits.forEach(edit -> set(edit.key(), edit.value()));
    }

    private void set(byte[] key, byte @Nullable [] value) {
        byte[] old = value == null ? entries.remove(key) : entries.put(key, value);
        int length = partitioning.partitionLength(key);
        if (!Arrays.equals(key, 0, length, pendingPartition, 0, pendingPartition.length)) {
            flushTally();
            pendingPartition = Arrays.copyOf(key, length);
        }
        pending = pending.plus((value == null ? 0 : 1) - (old == null ? 0 : 1), sizeOf(value) - sizeOf(old));
    }

    /** Completes the directory, and gives a view that later writes do not change. */
    Keyspace freeze() {
        flushTally();
        return new Keyspace(partitioning, entries.copy(), directory.copy());
    }

    void drop(Backing backing) {
        backing.drop(entries);
        backing.drop(directory);
    }

    private long sizeOf(byte @Nullable [] value) {
        return value == null ? 0 : sizes.applyAsInt(value);
    }

    private void flushTally() {
        if (pending.equals(Tally.NONE)) {
            return;
        }
        byte[] place = Tally.directoryKey(partitioning, pendingPartition);
        Tally total = Tally.decode(directory.get(place)).plus(pending.count(), pending.bytes());
        if (total.count() == 0) {
            directory.remove(place);
        } else {
            directory.put(place, total.encode());
        }
        pending = Tally.NONE;
    }
}
