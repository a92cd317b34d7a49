package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The changes to a file's trees since its last checkpoint, in a second file beside it. Appending a commit here takes
 * one system call, where a checkpoint rewrites every page that was touched.
 *
 * <p>It holds the number of the checkpoint that it follows, and then a record for each commit: length, a check on that, checksum, and
 * for each change a tree's id, a key, and a value or none.
 */
final class Journal {
    private static final int HEADER = Long.BYTES;
    private static final int RECORD_HEADER = 3 * Integer.BYTES;
    /** Any odd number: no two lengths then have one product. */
    private static final int LENGTH_CHECK = 0x9E3779B1;

    /** A larger commit goes straight to a checkpoint, so that it is not written twice. */
    private static final int LARGEST_RECORD = 8 << 20;

    /** Receives the changes of whole records, in order. */
    interface Replay {
        void set(int tree, byte[] key, byte @Nullable [] value);
    }

    private final Path file;

    /** Unlike a channel, it is not closed by an interrupt. */
    private final RandomAccessFile output;

    private ByteBuffer record = ByteBuffer.allocate(1 << 16).position(RECORD_HEADER);
    private long length;
    private boolean suspended;

    Journal(Path file) throws IOException {
        this.file = file;
        this.output = new RandomAccessFile(file.toFile(), "rw");
    }

    static Path beside(Path store) {
        return store.resolveSibling(store.getFileName() + "-journal");
    }

    /** The checkpoint that a journal follows, unless there is none or it was never begun. */
    static OptionalLong checkpointOf(Path file) throws IOException {
        if (file.toFile().length() < HEADER) {
            return OptionalLong.empty();
        }
        try (var input = new RandomAccessFile(file.toFile(), "r")) {
            return OptionalLong.of(input.readLong());
        }
    }

    static boolean holdsWrites(Path file) {
        return file.toFile().length() > HEADER;
    }

    /** A last record that is cut short was never acknowledged, and is passed over. */
    static void replay(Path file, Replay target) throws IOException {
        ByteBuffer records = ByteBuffer.wrap(Files.readAllBytes(file)).position(HEADER);
        while (records.remaining() >= RECORD_HEADER) {
            int size = records.getInt();
            boolean sizeIsSound = records.getInt() == size * LENGTH_CHECK;
            int checksum = records.getInt();
            // A damaged length could otherwise pass for a record that was cut short.
            if (!sizeIsSound || size < 0 || size > LARGEST_RECORD) {
                throw StorageException.damagedJournal(file);
            }
            if (size > records.remaining()) {
                return;
            }
            ByteBuffer changes = records.slice(records.position(), size);
            if (checksumOf(changes) != checksum) {
                throw StorageException.damagedJournal(file);
            }
            while (changes.hasRemaining()) {
                target.set(changes.getInt(), requireNonNull(Fields.take(changes)), Fields.take(changes));
            }
            records.position(records.position() + size);
        }
    }

    void add(int tree, byte[] key, byte @Nullable [] value) {
        int size = Integer.BYTES + Fields.lengthOf(key) + Fields.lengthOf(value);
        suspended |= record.position() + size > LARGEST_RECORD;
        if (suspended) {
            return;
        }
        if (size > record.remaining()) {
            record = ByteBuffer.allocate(2 * (record.position() + size)).put(record.flip());
        }
        Fields.put(record.putInt(tree), key);
        Fields.put(record, value);
    }

    /** Says that this commit holds something that only a checkpoint can keep. */
    void suspend() {
        suspended = true;
    }

    boolean isSuspended() {
        return suspended;
    }

    long length() {
        return length;
    }

    /** Hands what was added to the operating system, as one record. */
    void commit() throws IOException {
        int size = record.position() - RECORD_HEADER;
        if (size > 0) {
            record.putInt(0, size)
                    .putInt(Integer.BYTES, size * LENGTH_CHECK)
                    .putInt(2 * Integer.BYTES, checksumOf(record.slice(RECORD_HEADER, size)));
            output.write(record.array(), 0, record.position());
            length += record.position();
            record.position(RECORD_HEADER);
        }
    }

    /** Empties it. The records go first, so that none can be taken to follow the new checkpoint. */
    void restart(long checkpoint) throws IOException {
        output.setLength(Math.min(HEADER, output.length()));
        output.seek(0);
        output.write(ByteBuffer.allocate(HEADER).putLong(checkpoint).array());
        length = HEADER;
        suspended = false;
        record.position(RECORD_HEADER);
    }

    void close() throws IOException {
        output.close();
    }

    void delete() throws IOException {
        close();
        Files.deleteIfExists(file);
    }

    private static int checksumOf(ByteBuffer bytes) {
        var checksum = new CRC32C();
        checksum.update(bytes.duplicate());
        return (int) checksum.getValue();
    }
}
