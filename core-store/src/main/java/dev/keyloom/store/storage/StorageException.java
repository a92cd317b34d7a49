package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** The file behind a store cannot be used. The message names the file and the cause. */
public final class StorageException extends RuntimeException {
    private static final String DAMAGED = "is damaged, or is not a Keyloom store";

    StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Damage is also noted in the store, so that nothing more is written to its file. */
    static StorageException of(MVStore store, MVStoreException failure) {
        if (failure.getErrorCode() == DataUtils.ERROR_FILE_CORRUPT) {
            try {
                store.panic(failure);
            } catch (MVStoreException _) {
                // It always throws what it was given.
            }
        }
        MVStoreException damage = store.getPanicException();
        return damage == null && store.isClosed()
                ? new StorageException("The store is closed", failure)
                : of(store.getFileStore().getFileName(), requireNonNullElse(damage, failure));
    }

    static StorageException of(String file, Exception cause) {
        return switch (cause) {
            case StorageException worded -> worded;
            case MVStoreException failure -> new StorageException(file + " " + reasonOf(failure), failure);
            case IOException failure ->
                new StorageException(file + " cannot be used: " + failure.getMessage(), failure);
            // MVStore has no check on its own bookkeeping, and trips over damage there in any way.
            default -> new StorageException(file + " " + DAMAGED, cause);
        };
    }

    /** Whether this process or another has the file open, so that it is worth trying again. */
    public boolean isInUse() {
        return getCause() instanceof OverlappingFileLockException
                || (getCause() instanceof MVStoreException failure
                        && failure.getErrorCode() == DataUtils.ERROR_FILE_LOCKED);
    }

    /** Whether the fault is the disk's, such as that it is full, and the file is sound. */
    public boolean isOfDisk() {
        Throwable cause = getCause() instanceof MVStoreException failure ? failure.getCause() : getCause();
        return cause instanceof IOException && !(cause instanceof EOFException);
    }

    static StorageException damagedJournal(Path journal) {
        return new StorageException(
                journal + " is damaged. Empty it to go on without the last writes, which it holds", null);
    }

    private static String reasonOf(MVStoreException failure) {
        return switch (failure.getErrorCode()) {
            case DataUtils.ERROR_FILE_LOCKED -> "is in use by another process";
            case DataUtils.ERROR_FILE_CORRUPT, DataUtils.ERROR_UNSUPPORTED_FORMAT -> DAMAGED;
            default ->
                switch (failure.getCause()) {
                    case EOFException _ -> DAMAGED;
                    case AccessDeniedException _ -> "cannot be used: permission is denied";
                    case ClosedByInterruptException _ -> "was closed, since a thread that used it was interrupted";
                    case IOException cause -> "cannot be used: " + cause.getMessage();
                    case null, default -> "cannot be used: " + failure.getMessage();
                };
        };
    }

    static StorageException damaged(Path file) {
        return new StorageException(file + " " + DAMAGED, null);
    }
}
