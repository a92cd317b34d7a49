package dev.keyloom.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command run on a sandbox in place of the sample. */
final class SandboxOption {
    @Option(
            names = "--sandbox",
            paramLabel = "FILE",
            description = "Run on this file, which keeps what is written. A new one is made from the sample.")
    private @Nullable Path file;

    @Option(
            names = "--pause-feed",
            description = "Leave what is written to the sandbox pending, for the feed to handle after a later write.")
    private boolean pausesFeed;

    boolean pausesFeed() {
        return pausesFeed;
    }

    Optional<Path> file() {
        return Optional.ofNullable(file);
    }
}
