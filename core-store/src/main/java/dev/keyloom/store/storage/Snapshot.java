package dev.keyloom.store.storage;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every table at one moment. Close it soon: while it is open, a file cannot reuse the space that it reads. */
public final class Snapshot<L extends Layout> implements AutoCloseable {
    private final Map<String, StoredTable<L>> tables;
    private final Pin pin;
    private boolean closed;

    Snapshot(Map<String, StoredTable<L>> tables, Pin pin) {
        this.tables = tables;
        this.pin = pin;
    }

    public @Nullable StoredTable<L> table(String name) {
        return tables.get(name);
    }

    public List<String> tableNames() {
        return tables.keySet().stream().sorted().toList();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            pin.release();
        }
    }
}
