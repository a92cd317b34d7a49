package dev.keyloom.store.storage;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks sorted items, passing over each whose key a table or an earlier item has. */
final class NewItems implements Cursor {
    private final Cursor sorted;
    private final Keyspace existing;
    private final Consumer<byte[]> taken;
    private byte @Nullable [] previous;

    NewItems(Cursor sorted, Keyspace existing, Consumer<byte[]> taken) {
        this.sorted = sorted;
        this.existing = existing;
        this.taken = taken;
    }

    @Override
    public boolean next() {
        while (sorted.next()) {
            boolean isNew = !Arrays.equals(previous, key()) && existing.get(key()) == null;
            previous = key();
            if (isNew) {
                return true;
            }
            taken.accept(value());
        }
        return false;
    }

    /** Walks to the end. */
    long count() {
        long count = 0;
        while (next()) {
            count++;
        }
        return count;
    }

    @Override
    public byte[] key() {
        return sorted.key();
    }

    @Override
    public byte[] value() {
        return sorted.value();
    }
}
