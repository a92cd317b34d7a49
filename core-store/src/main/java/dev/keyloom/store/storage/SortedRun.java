package dev.keyloom.store.storage;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Entries in a temporary file, which the operating system removes even if the process is killed. */
final class SortedRun {
    private static final int BUFFER_BYTES = 1 << 17;

    private final Path neighbour;
    private final FileChannel file;
    private final int count;

    SortedRun(Path neighbour, List<Entry> entries) {
        this.neighbour = neighbour;
        this.count = entries.size();
        try {
            Path temporary = Files.createTempFile(neighbour.getParent(), neighbour.getFileName() + "-", ".sorting");
            file = FileChannel.open(temporary, READ, WRITE, DELETE_ON_CLOSE);
            var output = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            for (Entry entry : entries) {
                output.writeInt(entry.key().length);
                output.write(entry.key());
                output.writeInt(entry.value().length);
                output.write(entry.value());
            }
            output.flush();
        } catch (IOException failure) {
            throw StorageException.of(neighbour.toString(), failure);
        }
    }

    Iterator<Entry> read() {
        try {
            var input = new DataInputStream(
                    new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_BYTES));
            return Stream.generate(() -> new Entry(take(input), take(input)))
                    .limit(count)
                    .iterator();
        } catch (IOException failure) {
            throw StorageException.of(neighbour.toString(), failure);
        }
    }

    void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw StorageException.of(neighbour.toString(), failure);
        }
    }

    private byte[] take(DataInputStream input) {
        try {
            byte[] bytes = new byte[input.readInt()];
            input.readFully(bytes);
            return bytes;
        } catch (IOException failure) {
            throw StorageException.of(neighbour.toString(), failure);
        }
    }
}
