package dev.keyloom.store.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;

/** Opens an MVStore file that is whole and ours. Nothing is written to one that is not. */
final class StoreFile {
    /** Format 1 had neither a journal nor notes. */
    static final int FORMAT = 2;

    static final String CATALOG = "catalog";
    static final String NOTES = "notes";

    private static final String CHECKPOINT = "checkpoint";
    private static final byte[] NUMBER = {};
    private static final int CACHE_MEGABYTES = Math.clamp(Runtime.getRuntime().maxMemory() >> 23, 16, 256);

    private StoreFile() {}

    /** It is left with the checkpoint that its journal follows, or with one after that. */
    static MVStore open(Path file) throws IOException {
        if (file.toFile().length() == 0 && Journal.holdsWrites(Journal.beside(file))) {
            throw new StorageException(
                    "%s is missing or empty, but %s holds writes to it. Put the file back, or delete the journal to start anew"
                            .formatted(file, Journal.beside(file).getFileName()),
                    null);
        }
        if (file.toFile().length() > 0 && !inspect(file)) {
            // After a crash a plain open can miss the last synced commit; the full scan of recovery mode finds it.
            settings(file).recoveryMode().open().close();
        }
        MVStore store = settings(file).open();
        // Retention only waits for the operating system to flush, and every commit here is synced.
        store.setRetentionTime(0);
        // Readers pin the version that they need.
        store.setVersionsToKeep(0);
        return store;
    }

    /** Brings a new file, or one of format 1, to this format. Its checkpoints count from anywhere, so that no two files share one. */
    static void upgrade(MVStore store) {
        store.setStoreVersion(FORMAT);
        Tree.open(store, CATALOG, null);
        Tree.open(store, NOTES, null);
        setCheckpoint(store, ThreadLocalRandom.current().nextLong());
    }

    static long checkpointOf(MVStore store) {
        byte[] number =
                store.hasMap(CHECKPOINT) ? Tree.open(store, CHECKPOINT, null).get(NUMBER) : null;
        return number == null ? 0 : ByteBuffer.wrap(number).getLong();
    }

    static void setCheckpoint(MVStore store, long number) {
        Tree.open(store, CHECKPOINT, null)
                .put(NUMBER, ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }

    /** Refuses a file that is foreign, newer or cut short, and says whether it was closed. */
    private static boolean inspect(Path file) throws IOException {
        Path journal = Journal.beside(file);
        OptionalLong followed = Journal.checkpointOf(journal);
        try (MVStore probe = settings(file).readOnly().open()) {
            boolean empty = probe.getMapNames().isEmpty();
            int format = probe.getStoreVersion();
            if (!empty && (format < 1 || format > FORMAT)) {
                throw new StorageException(
                        "%s has store format %d; this version reads formats 1 to %d".formatted(file, format, FORMAT),
                        null);
            }
            Map<String, Object> header = probe.getStoreHeader();
            boolean closed = header.containsKey("clean");
            // MVStore opens a file that was cut short at the last state that it can find.
            if ((closed || empty) && DataUtils.readHexLong(header, "version", 0) > probe.getCurrentVersion()) {
                throw StorageException.damaged(file);
            }
            if (!closed && format == FORMAT && !Files.exists(journal)) {
                throw new StorageException(
                        "%s was not closed, and its last writes are in %s, which is missing. Put that back, or an empty file of that name to go on without them"
                                .formatted(file, journal.getFileName()),
                        null);
            }
            if (closed || followed.isEmpty()) {
                return closed;
            }
            Journal.replay(journal, (_, _, _) -> {});
            if (reaches(probe, followed.getAsLong())) {
                return false;
            }
        }
        try (MVStore scanned = settings(file).readOnly().recoveryMode().open()) {
            if (!reaches(scanned, followed.getAsLong())) {
                throw StorageException.damaged(file);
            }
        }
        return false;
    }

    private static boolean reaches(MVStore store, long followed) {
        long checkpoint = checkpointOf(store);
        return checkpoint == followed || checkpoint == followed + 1;
    }

    /** Without the buffer size of zero, a put would commit half of a large write by itself. */
    private static MVStore.Builder settings(Path file) {
        return new MVStore.Builder()
                .fileName(file.toString())
                .cacheSize(CACHE_MEGABYTES)
                .autoCommitDisabled()
                .autoCommitBufferSize(0);
    }
}
