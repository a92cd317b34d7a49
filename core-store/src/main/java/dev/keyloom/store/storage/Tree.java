package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.Page;
import org.jspecify.annotations.Nullable;

/** One ordered map. Its pages are copy-on-write, so a copy is one pointer. */
@SuppressWarnings("UndefinedEquals") // MVMap compares keys through their data type, never with equals.
final class Tree {
    /** The map that made the pages. MVStore applies a write to that map, whichever clone it was sent to. */
    private final Pages owner;

    private final @Nullable Journal journal;
    private Pages pages;

    private Tree(Pages owner, Pages pages, @Nullable Journal journal) {
        this.owner = owner;
        this.pages = pages;
        this.journal = journal;
    }

    /** Its changes are added to the journal, if there is one. */
    static Tree open(MVStore store, String name, @Nullable Journal journal) {
        var builder = new MVMap.BasicBuilder<Pages, byte[], byte[]>() {
            @Override
            protected Pages create(Map<String, Object> config) {
                return new Pages(config);
            }
        };
        Pages owner = store.openMap(name, builder.keyType(Bytes.TYPE).valueType(Bytes.TYPE));
        return new Tree(owner, store.isPersistent() ? owner : owner.cloneIt(), journal);
    }

    /** The tree as it is now. The copy of a tree in memory may be written to; that of a tree on file may not. */
    Tree copy() {
        return new Tree(owner, pages.cloneIt(), null);
    }

    boolean isOnFile() {
        return pages.getStore().isPersistent();
    }

    void removeFromFile() {
        pages.getStore().removeMap(pages);
    }

    void rename(UnaryOperator<String> change) {
        pages.getStore().renameMap(pages, change.apply(pages.getName()));
    }

    /** Adds all that another tree holds, taking a pause after each entry. */
    void addAll(Tree source, Runnable pause) {
        for (Cursor cursor = source.ascending(KeyRange.ALL); cursor.next(); pause.run()) {
            put(cursor.key(), cursor.value());
        }
    }

    long size() {
        return pages.sizeAsLong();
    }

    byte @Nullable [] get(byte[] key) {
        return access(() -> pages.get(key));
    }

    byte @Nullable [] put(byte[] key, byte[] value) {
        return set(key, value);
    }

    byte @Nullable [] remove(byte[] key) {
        return set(key, null);
    }

    /** Stores a value, or with null removes the key, and gives what was there. */
    byte @Nullable [] set(byte[] key, byte @Nullable [] value) {
        if (journal != null) {
            journal.add(pages.getId(), key, value);
        }
        return write(map -> value == null ? map.remove(key) : map.put(key, value));
    }

    byte @Nullable [] keyAt(long position) {
        return access(() -> pages.getKey(position));
    }

    /** How many keys are smaller. */
    long rank(byte[] key) {
        long position = access(() -> pages.getKeyIndex(key));
        return position < 0 ? -position - 1 : position;
    }

    Cursor ascending(KeyRange range) {
        return cursor(range, false);
    }

    Cursor descending(KeyRange range) {
        return cursor(range, true);
    }

    private Cursor cursor(KeyRange range, boolean descending) {
        var keys = access(() -> pages.cursor(descending ? range.to() : range.from(), null, descending));
        return new RangeCursor(pages.getStore(), keys, range, descending);
    }

    /** Any step down the tree may read a page from a file that is damaged, closed or gone. */
    private <T extends @Nullable Object> T access(Supplier<T> step) {
        try {
            return step.get();
        } catch (MVStoreException failure) {
            throw StorageException.of(pages.getStore(), failure);
        }
    }

    /** In memory, a tree and its copies take turns to borrow their owner, and each keeps a clone of the result. */
    private byte @Nullable [] write(Function<Pages, byte @Nullable []> change) {
        if (isOnFile()) {
            return access(() -> change.apply(pages));
        }
        synchronized (owner) {
            owner.moveTo(pages.getRootPage());
            byte[] old = change.apply(owner);
            pages = owner.cloneIt();
            return old;
        }
    }

    private record RangeCursor(
            MVStore store, org.h2.mvstore.Cursor<byte[], byte[]> keys, KeyRange range, boolean descending)
            implements Cursor {
        @Override
        public boolean next() {
            try {
                return advance();
            } catch (MVStoreException failure) {
                throw StorageException.of(store, failure);
            }
        }

        private boolean advance() {
            while (keys.hasNext()) {
                byte[] key = keys.next();
                if (!range.endsBy(key)) {
                    return !descending || Arrays.compareUnsigned(key, range.from()) >= 0;
                }
                // MVStore starts a descending walk on the end of the range, which is not part of it.
                if (!descending) {
                    return false;
                }
            }
            return false;
        }

        @Override
        public byte[] key() {
            return keys.getKey();
        }

        @Override
        public byte[] value() {
            return keys.getValue();
        }
    }

    /** MVMap lets only a subclass clone it or set its root. */
    private static final class Pages extends MVMap<byte[], byte[]> {
        Pages(Map<String, Object> config) {
            super(config, Bytes.TYPE, Bytes.TYPE);
        }

        private Pages(Pages source) {
            super(source);
        }

        @Override
        protected Pages cloneIt() {
            return new Pages(this);
        }

        void moveTo(Page<byte[], byte[]> root) {
            requireNonNull(tryLock(getRoot(), 1));
            unlockRoot(root);
        }
    }
}
