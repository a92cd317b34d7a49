package dev.keyloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every table at one moment. Close it soon: while it is open, a file cannot reuse the space that it reads. */
public final class Snapshot<L extends Layout> implements AutoCloseable {
    private final Map<String, StoredTable<L>> tables;
    private final Tree notes;
    private final Pin pin;
    private boolean closed;

    Snapshot(Map<String, StoredTable<L>> tables, Tree notes, Pin pin) {
        this.tables = tables;
        this.notes = notes;
        this.pin = pin;
    }

    public @Nullable StoredTable<L> table(String name) {
        return tables.get(name);
    }

    public List<String> tableNames() {
        return tables.keySet().stream().sorted().toList();
    }

    public byte @Nullable [] note(String name) {
        return notes.get(name.getBytes(UTF_8));
    }

    /** Walks the notes whose names start with a prefix. */
    public Cursor notes(String prefix) {
        return notes.ascending(KeyRange.startingWith(prefix.getBytes(UTF_8)));
    }

    Tree allNotes() {
        return notes;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            pin.release();
        }
    }
}
