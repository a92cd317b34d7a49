package dev.keyloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tables with one writer at a time and any number of readers, who see snapshots and never wait.
 *
 * <p>On file, a write returns only once it is synced, and writers who queue share one commit. Never interrupt a thread
 * that uses a store on file: that closes the file for every thread.
 *
 * @param <L> the dialect's description of a table
 */
public final class Store<L extends Layout> implements AutoCloseable {
    private final Backing backing;
    private final InstantSource clock;
    private final Tree catalog;
    private final ReentrantLock lock;
    private final Map<String, TableWriter<L>> tables = new HashMap<>();
    private final Set<String> uncommitted = new HashSet<>();
    private volatile Committed<L> committed = new Committed<>(Map.of(), MemoryBacking.INSTANCE);
    private volatile @Nullable StorageException stopped;

    private Store(Backing backing, InstantSource clock) {
        this.backing = backing;
        this.clock = clock;
        this.catalog = backing.open("catalog");
        // A fair lock lets the writers in the queue go first, so that one commit serves them all.
        this.lock = new ReentrantLock(backing instanceof FileBacking);
    }

    public static <L extends Layout> Store<L> inMemory(InstantSource clock) {
        return new Store<>(MemoryBacking.INSTANCE, clock);
    }

    /**
     * Opens a file, making it if it is new.
     *
     * @param layouts rebuilds a layout from its {@link Layout#definition}
     */
    public static <L extends Layout> Store<L> open(Path file, Function<byte[], L> layouts, InstantSource clock) {
        Backing backing = FileBacking.openFile(file);
        try {
            var store = new Store<L>(backing, clock);
            for (Cursor cursor = store.catalog.ascending(KeyRange.ALL); cursor.next(); ) {
                store.add(TableWriter.open(backing, layouts.apply(cursor.value())));
            }
            store.commit();
            return store;
        } catch (RuntimeException failure) {
            backing.abandon();
            throw failure;
        }
    }

    public Snapshot<L> snapshot() {
        while (true) {
            checkRunning();
            Committed<L> latest = committed;
            if (latest.pin().retain()) {
                return new Snapshot<>(latest.tables(), latest.pin());
            }
        }
    }

    /** An independent store in memory with the same contents. For a store in memory this copies no item. */
    public Store<L> fork() {
        Store<L> fork = inMemory(clock);
        try (Snapshot<L> snapshot = snapshot()) {
            snapshot.tableNames().forEach(name -> fork.add(TableWriter.forkOf(requireNonNull(snapshot.table(name)))));
        }
        fork.commit();
        return fork;
    }

    /** Runs the work, then applies all that it staged, with index entries and log. If it throws, nothing changes. */
    public <T> T write(Function<Transaction<L>, T> work) {
        return exclusively(() -> {
            var transaction = new Transaction<>(tables);
            T result = work.apply(transaction);
            transaction.forEachTable((table, changes) -> change(table, () -> table.apply(changes, clock)));
            return result;
        });
    }

    /** Adds an empty table, unless the name is taken. */
    public boolean create(L layout) {
        return exclusively(() -> {
            if (tables.containsKey(layout.name())) {
                return false;
            }
            TableWriter<L> table = TableWriter.open(backing, layout);
            change(table, () -> {
                add(table);
                catalog.put(catalogKey(layout.name()), layout.definition());
            });
            return true;
        });
    }

    /** Gives a table other indexes or another log setting, if it exists. Its items must keep their keys. */
    public boolean alter(L layout) {
        return changeIfPresent(layout.name(), table -> {
            table.alter(layout);
            catalog.put(catalogKey(layout.name()), layout.definition());
        });
    }

    /** Removes a table, if it exists. */
    public boolean drop(String name) {
        return changeIfPresent(name, table -> {
            table.drop();
            tables.remove(name);
            catalog.remove(catalogKey(name));
        });
    }

    /** Forgets a table's logged changes up to and including a sequence, if the table exists. */
    public boolean trimLog(String name, long throughSequence) {
        return changeIfPresent(name, table -> table.trimLog(throughSequence));
    }

    @Override
    public void close() {
        lock.lock();
        try {
            if (stopped == null) {
                commitPending();
                stopped = new StorageException("The store is closed", null);
                committed.pin().release();
                backing.close();
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean changeIfPresent(String name, Consumer<TableWriter<L>> action) {
        return exclusively(() -> {
            TableWriter<L> table = tables.get(name);
            if (table != null) {
                change(table, () -> action.accept(table));
            }
            return table != null;
        });
    }

    /** Even a refused write waits for the commit, since its refusal may rest on a write that is not yet durable. */
    private <T> T exclusively(Supplier<T> step) {
        lock.lock();
        try {
            checkRunning();
            return step.get();
        } finally {
            lock.unlock();
            lock.lock();
            try {
                commitPending();
            } finally {
                lock.unlock();
            }
        }
    }

    private void add(TableWriter<L> table) {
        tables.put(table.layout().name(), table);
        uncommitted.add(table.layout().name());
    }

    private void change(TableWriter<L> table, Runnable mutation) {
        uncommitted.add(table.layout().name());
        stoppingOnFailure(mutation);
    }

    private void commitPending() {
        if (!uncommitted.isEmpty()) {
            checkRunning();
            stoppingOnFailure(this::commit);
        }
    }

    private void commit() {
        var next = new HashMap<>(committed.tables());
        for (String name : uncommitted) {
            TableWriter<L> table = tables.get(name);
            if (table == null) {
                next.remove(name);
            } else {
                next.put(name, table.freeze());
            }
        }
        if (backing.compactIfDue()) {
            // Views of untouched tables would go on reading pages from where they no longer are.
            tables.forEach((name, table) -> next.put(name, table.freeze()));
        }
        Pin pin = backing.commit();
        Pin previous = committed.pin();
        committed = new Committed<>(next, pin);
        uncommitted.clear();
        previous.release();
    }

    /** A half-applied write must never be committed, and MVStore's own rollback would break open snapshots. */
    private void stoppingOnFailure(Runnable mutation) {
        try {
            mutation.run();
        } catch (RuntimeException | Error failure) {
            stopped = new StorageException("The store stopped after a failed write: " + failure, failure);
            backing.abandon();
            throw failure;
        }
    }

    private void checkRunning() {
        StorageException reason = stopped;
        if (reason != null) {
            throw new StorageException(requireNonNull(reason.getMessage()), reason.getCause());
        }
    }

    private static byte[] catalogKey(String table) {
        return table.getBytes(UTF_8);
    }

    private record Committed<L extends Layout>(Map<String, StoredTable<L>> tables, Pin pin) {}
}
