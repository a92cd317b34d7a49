package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** Trees in one MVStore file, committed by hand and synced before any write is acknowledged. */
final class FileBacking implements Backing {
    private static final int FORMAT = 1;
    private static final int CACHE_MEGABYTES = 64;
    private static final int COMMITS_PER_COMPACTION = 50;
    private static final int TARGET_FILL_PERCENT = 50;
    private static final int BYTES_PER_COMPACTION = 1 << 20;

    /** A second open in this process would release the first one's file lock. */
    private static final Set<Path> OPEN_FILES = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final MVStore store;
    private int commits;

    /** True while an existing file is being opened: a tree that is missing then has lost its name, and is not new. */
    private boolean restoring;

    private FileBacking(Path file, MVStore store) {
        this.file = file;
        this.store = store;
        this.restoring = !store.getMapNames().isEmpty();
    }

    static FileBacking openFile(Path path) {
        Path file = realPath(path);
        if (Files.isDirectory(file) || !Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new StorageException(path + " cannot be opened: it is not a file in an existing folder", null);
        }
        if (!OPEN_FILES.add(file)) {
            throw new StorageException(path + " is already open", null);
        }
        try {
            recover(file);
            MVStore store = settings(file).open();
            // Retention only waits for the operating system to flush, and every commit here is synced.
            store.setRetentionTime(0);
            if (store.getStoreVersion() != FORMAT) {
                store.setStoreVersion(FORMAT);
            }
            return new FileBacking(file, store);
        } catch (RuntimeException failure) {
            OPEN_FILES.remove(file);
            throw failure instanceof MVStoreException cause ? StorageException.of(path.toString(), cause) : failure;
        }
    }

    private static Path realPath(Path path) {
        try {
            return Path.of(path.toFile().getCanonicalPath());
        } catch (IOException failure) {
            throw new StorageException(path + " cannot be opened: " + failure.getMessage(), failure);
        }
    }

    /** After a crash a plain open can miss the last synced commit; the full scan of recovery mode finds it. */
    private static void recover(Path file) {
        if (file.toFile().length() == 0) {
            return;
        }
        boolean closedCleanly;
        try (MVStore probe = settings(file).readOnly().open()) {
            if (probe.getStoreVersion() != FORMAT && !probe.getMapNames().isEmpty()) {
                throw new StorageException(
                        "%s has store format %d; this version reads format %d"
                                .formatted(file, probe.getStoreVersion(), FORMAT),
                        null);
            }
            closedCleanly = probe.getStoreHeader().containsKey("clean");
        }
        if (!closedCleanly) {
            settings(file).recoveryMode().open().close();
        }
    }

    /** Without the buffer size of zero, a put would commit half of a large write by itself. */
    private static MVStore.Builder settings(Path file) {
        return new MVStore.Builder()
                .fileName(file.toString())
                .cacheSize(CACHE_MEGABYTES)
                .autoCommitDisabled()
                .autoCommitBufferSize(0);
    }

    @Override
    public Tree open(String name) {
        if (restoring && !store.hasMap(name)) {
            throw StorageException.damaged(file);
        }
        try {
            return Tree.open(store, name);
        } catch (MVStoreException failure) {
            throw StorageException.of(file.toString(), failure);
        }
    }

    @Override
    public void drop(Tree tree) {
        tree.removeFromFile();
    }

    @Override
    public boolean compactIfDue() {
        return ++commits % COMMITS_PER_COMPACTION == 0 && store.compact(TARGET_FILL_PERCENT, BYTES_PER_COMPACTION);
    }

    @Override
    public Pin commit() {
        restoring = false;
        try {
            store.commit();
            store.sync();
            return new VersionPin(store.registerVersionUsage());
        } catch (MVStoreException failure) {
            throw StorageException.of(file.toString(), failure);
        }
    }

    @Override
    public void close() {
        try {
            store.close();
        } finally {
            OPEN_FILES.remove(file);
        }
    }

    @Override
    public void abandon() {
        store.closeImmediately();
        OPEN_FILES.remove(file);
    }

    private final class VersionPin implements Pin {
        private final MVStore.TxCounter version;
        private final AtomicInteger holders = new AtomicInteger(1);

        VersionPin(MVStore.TxCounter version) {
            this.version = version;
        }

        @Override
        public boolean retain() {
            return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
        }

        @Override
        public void release() {
            if (holders.decrementAndGet() == 0) {
                store.deregisterVersionUsage(version);
            }
        }
    }
}
