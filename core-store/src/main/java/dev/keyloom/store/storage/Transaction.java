package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The reads and staged writes of one atomic step. It sees its own writes; nobody else does until it ends. */
public final class Transaction<L extends Layout> {
    private final Map<String, TableWriter<L>> tables;
    private final Map<String, Staged> staged = new HashMap<>();

    Transaction(Map<String, TableWriter<L>> tables) {
        this.tables = tables;
    }

    public @Nullable L layout(String table) {
        TableWriter<L> writer = tables.get(table);
        return writer == null ? null : writer.layout();
    }

    public byte @Nullable [] get(String table, byte[] key) {
        Staged changes = staged.get(table);
        Change latest = changes == null ? null : changes.latest().get(ByteBuffer.wrap(key));
        return latest == null ? writer(table).get(key) : latest.after();
    }

    /** Stages a value, or with null a removal. One that changes nothing is neither applied nor logged. */
    public Change set(String table, byte[] key, byte @Nullable [] value) {
        Change change = Change.of(writer(table).layout(), key, get(table, key), value);
        if (!Arrays.equals(change.before(), value)) {
            Staged changes = staged.computeIfAbsent(table, _ -> new Staged(new ArrayList<>(), new HashMap<>()));
            changes.inOrder().add(change);
            changes.latest().put(ByteBuffer.wrap(key), change);
        }
        return change;
    }

    void forEachTable(BiConsumer<TableWriter<L>, List<Change>> action) {
        staged.forEach((table, changes) -> action.accept(writer(table), changes.inOrder()));
    }

    private TableWriter<L> writer(String table) {
        return requireNonNull(tables.get(table), table);
    }

    private record Staged(List<Change> inOrder, Map<ByteBuffer, Change> latest) {}
}
