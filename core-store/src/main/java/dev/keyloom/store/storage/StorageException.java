package dev.keyloom.store.storage;

import org.jspecify.annotations.Nullable;

/** The file behind a store cannot be used. The message names the file and the cause. */
public final class StorageException extends RuntimeException {
    StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
