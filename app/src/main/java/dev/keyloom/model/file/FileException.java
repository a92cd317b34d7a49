package dev.keyloom.model.file;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file that cannot be read or written. The message is whole: it names the file, any place in it, and the cause. */
public final class FileException extends RuntimeException {
    public FileException(String file, String cause) {
        super(file + ": " + cause);
    }

    public FileException(Path file, String verb, IOException failure) {
        super(file + ": cannot be " + verb + ": " + causeOf(failure), failure);
    }

    private static String causeOf(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file or folder";
            case CharacterCodingException _ -> "it is not UTF-8 text. Save it as UTF-8";
            case AccessDeniedException _ -> "permission is denied";
            case FileAlreadyExistsException _ -> "a file is in the way";
            case FileSystemException refusal when refusal.getReason() != null -> refusal.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }
}
