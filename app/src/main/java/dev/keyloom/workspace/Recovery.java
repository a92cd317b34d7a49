package dev.keyloom.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.Origin;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.ModelWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies of unsaved models, for after a crash. Each is an ordinary model file named after the process that owns it,
 * with a note beside it of the file that it belongs to.
 */
public final class Recovery {
    private static final String ORIGIN_EXTENSION = ".origin";
    private static final Pattern COPY_NAME =
            Pattern.compile("(\\d{1,18})-[\\w-]+" + Pattern.quote(ModelWriter.EXTENSION));

    /** A copy whose process has ended. */
    public record Orphan(Path copy, Opened opened, Instant savedAt) {}

    private final Path folder;
    private final long owner;

    public Recovery(Path folder, long ownerProcess) {
        this.folder = folder;
        this.owner = ownerProcess;
    }

    /** The copies left behind, newest first. One that cannot be read stays where it is. */
    public List<Orphan> orphans() {
        String[] names = requireNonNullElse(folder.toFile().list(), new String[0]);
        return Stream.of(names)
                .flatMap(name -> orphan(name).stream())
                .sorted(Comparator.comparing(Orphan::savedAt).reversed())
                .toList();
    }

    public void discard(Orphan orphan) {
        delete(orphan.copy());
    }

    Slot newSlot() {
        return new Slot(owner + "-" + UUID.randomUUID() + ModelWriter.EXTENSION);
    }

    private Optional<Orphan> orphan(String name) {
        Matcher parts = COPY_NAME.matcher(name);
        Path copy = folder.resolve(name);
        Instant savedAt = Instant.ofEpochMilli(copy.toFile().lastModified());
        if (!parts.matches() || isRunning(Long.parseLong(parts.group(1)), savedAt)) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    new Orphan(copy, new Opened(Models.open(copy).model(), originOf(copy), List.of()), savedAt));
        } catch (FileException unreadable) {
            return Optional.empty();
        }
    }

    /** A process that started after the copy was written only has the same number. */
    private static boolean isRunning(long process, Instant savedAt) {
        return ProcessHandle.of(process)
                .filter(handle -> handle.info()
                        .startInstant()
                        .map(start -> !start.isAfter(savedAt))
                        .orElse(true))
                .isPresent();
    }

    private static Origin originOf(Path copy) {
        Path note = noteOf(copy);
        String[] digestAndFile = Files.exists(note) ? new String(Disk.read(note), UTF_8).split("\n", 2) : new String[0];
        return digestAndFile.length == 2
                ? new Origin.ModelFile(Path.of(digestAndFile[1]), digestAndFile[0])
                : new Origin.Unsaved();
    }

    private static Path noteOf(Path copy) {
        return copy.resolveSibling(copy.getFileName() + ORIGIN_EXTENSION);
    }

    private static void delete(Path copy) {
        Disk.delete(copy);
        Disk.delete(noteOf(copy));
    }

    /** The copy of one open model. Edits that come faster than the disk share one write. */
    final class Slot {
        private final String name;
        private final AtomicBoolean behind = new AtomicBoolean();
        private volatile @Nullable Opened wanted;

        private Slot(String name) {
            this.name = name;
        }

        /** Says what the copy should hold, or with null that there should be none. */
        void want(@Nullable Opened unsaved) {
            wanted = unsaved;
            behind.set(true);
        }

        /** Makes it so, and says whether there was anything to do. */
        boolean catchUp() {
            if (!behind.getAndSet(false)) {
                return false;
            }
            try {
                store(wanted);
                return true;
            } catch (FileException failure) {
                behind.set(true);
                throw failure;
            }
        }

        boolean exists() {
            return Files.exists(folder.resolve(name));
        }

        private void store(@Nullable Opened unsaved) {
            if (unsaved == null) {
                delete(folder.resolve(name));
                return;
            }
            Disk.writeInFolder(folder, name, ModelWriter.write(unsaved.model()));
            if (unsaved.origin() instanceof Origin.ModelFile(var file, var digest)) {
                Disk.writeInFolder(folder, name + ORIGIN_EXTENSION, (digest + "\n" + file).getBytes(UTF_8));
            }
        }
    }
}
