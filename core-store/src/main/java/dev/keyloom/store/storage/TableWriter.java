package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.storage.KeyspaceWriter.Edit;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The writable side of a table. Only the holder of the store's lock touches it. */
final class TableWriter<L extends Layout> {
    private final Backing backing;
    private final KeyspaceWriter items;
    private final Map<String, KeyspaceWriter> indexes = new HashMap<>();
    private final ChangeLog log;
    private L layout;

    private TableWriter(Backing backing, L layout, KeyspaceWriter items, Tree log) {
        this.backing = backing;
        this.layout = layout;
        this.items = items;
        this.log = new ChangeLog(log);
    }

    static <L extends Layout> TableWriter<L> open(Backing backing, L layout) {
        var items = KeyspaceWriter.open(backing, treeName(layout, ""), layout.partitioning(), layout::sizeOf);
        var table = new TableWriter<>(backing, layout, items, backing.open("log " + layout.name()));
        layout.indexes().forEach(table::openIndex);
        return table;
    }

    static <L extends Layout> TableWriter<L> forkOf(StoredTable<L> source) {
        L layout = source.layout();
        Tree log = MemoryBacking.fork(source.log().records());
        var fork =
                new TableWriter<>(MemoryBacking.INSTANCE, layout, source.items().fork(layout::sizeOf), log);
        source.indexes().forEach((name, index) -> fork.indexes.put(name, index.fork(layout::sizeOf)));
        return fork;
    }

    L layout() {
        return layout;
    }

    byte @Nullable [] get(byte[] key) {
        return items.get(key);
    }

    void apply(List<Change> changes, InstantSource clock) {
        var itemEdits = new ArrayList<Edit>();
        var indexEdits = new HashMap<String, List<Edit>>();
        for (Change change : changes) {
            itemEdits.add(new Edit(change.key(), change.after()));
            for (Change.InIndex inIndex : change.indexes()) {
                addEdits(inIndex, indexEdits.computeIfAbsent(inIndex.index().name(), _ -> new ArrayList<>()));
            }
        }
        items.apply(itemEdits);
        indexEdits.forEach((name, edits) -> requireNonNull(indexes.get(name)).apply(edits));
        if (layout.logsChanges()) {
            log.append(changes, clock.instant());
        }
    }

    /** Drops the indexes that are gone or different, and fills the new ones. */
    void alter(L altered) {
        List<? extends Index> old = layout.indexes();
        layout = altered;
        for (Index index : old) {
            if (!altered.indexes().contains(index)) {
                requireNonNull(indexes.remove(index.name())).drop(backing);
            }
        }
        for (Index index : altered.indexes()) {
            if (!old.contains(index)) {
                var edits = new ArrayList<Edit>();
                for (Cursor cursor = items.freeze().ascending(KeyRange.ALL); cursor.next(); ) {
                    index.entriesOf(cursor.key(), cursor.value())
                            .forEach(entry -> edits.add(new Edit(entry.key(), entry.value())));
                }
                openIndex(index).apply(edits);
            }
        }
    }

    void trimLog(long throughSequence) {
        log.trimThrough(throughSequence);
    }

    void drop() {
        items.drop(backing);
        indexes.values().forEach(index -> index.drop(backing));
        backing.drop(log.records());
    }

    StoredTable<L> freeze() {
        var frozenIndexes = new HashMap<String, Keyspace>();
        indexes.forEach((name, index) -> frozenIndexes.put(name, index.freeze()));
        return new StoredTable<>(
                layout,
                items.freeze(),
                Collections.unmodifiableMap(frozenIndexes),
                new ChangeLog(log.records().copy()));
    }

    private static void addEdits(Change.InIndex change, List<Edit> edits) {
        var after = new TreeMap<byte[], byte[]>(Arrays::compareUnsigned);
        change.after().forEach(entry -> after.put(entry.key(), entry.value()));
        for (Entry old : change.before()) {
            byte[] replacement = after.get(old.key());
            if (replacement == null) {
                edits.add(new Edit(old.key(), null));
            } else if (Arrays.equals(replacement, old.value())) {
                after.remove(old.key());
            }
        }
        after.forEach((key, value) -> edits.add(new Edit(key, value)));
    }

    private KeyspaceWriter openIndex(Index index) {
        var entries =
                KeyspaceWriter.open(backing, treeName(layout, index.name()), index.partitioning(), layout::sizeOf);
        indexes.put(index.name(), entries);
        return entries;
    }

    /** The length keeps two pairs of names apart, whatever characters they hold. */
    private static String treeName(Layout table, String index) {
        return table.name().length() + " " + table.name() + index;
    }
}
