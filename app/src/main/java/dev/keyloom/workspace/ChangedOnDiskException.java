package dev.keyloom.workspace;

import java.nio.file.Path;

/** A save that would have overwritten somebody else's change to the file. Nothing was written. */
public final class ChangedOnDiskException extends RuntimeException {
    ChangedOnDiskException(Path file) {
        super(file + " has changed on disk");
    }
}
