package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.Store;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * An embedded DynamoDB. It is safe for any number of threads, and reads never wait. Every method throws {@link
 * DynamoException} for a request that the service would refuse, and then has changed nothing.
 */
public final class Dynamo implements AutoCloseable {
    private final Store<TableLayout> store;

    private Dynamo(Store<TableLayout> store) {
        this.store = store;
    }

    public static Dynamo inMemory(InstantSource clock) {
        return new Dynamo(Store.inMemory(clock));
    }

    /** Opens a store file, making it if it is new. See {@link Store} for what a file promises and asks. */
    public static Dynamo open(java.nio.file.Path file, InstantSource clock) {
        return new Dynamo(Store.open(file, TableLayout::fromDefinition, clock));
    }

    /** An independent engine in memory with the same tables and items. It need not be closed. */
    public Dynamo fork() {
        return new Dynamo(store.fork());
    }

    public void createTable(TableSchema schema) {
        if (!store.create(new TableLayout(schema))) {
            throw new DynamoException(ErrorType.RESOURCE_IN_USE, "Table already exists: " + schema.name());
        }
    }

    /** Gives a table other indexes, filling the new ones before it returns. Its own key cannot change. */
    public void updateTable(TableSchema schema) {
        if (!describeTable(schema.name()).key().equals(schema.key())) {
            throw DynamoException.invalid("The key of the table " + schema.name() + " cannot change");
        }
        if (!store.alter(new TableLayout(schema))) {
            throw Tables.notFound(schema.name());
        }
    }

    public void deleteTable(String name) {
        if (!store.drop(name)) {
            throw Tables.notFound(name);
        }
    }

    public TableSchema describeTable(String name) {
        return read(snapshot -> Tables.in(snapshot, name).layout().schema());
    }

    public List<String> listTables() {
        return read(Snapshot::tableNames);
    }

    public Found get(Get request) {
        return read(snapshot -> PointReads.get(snapshot, request));
    }

    public FoundMany batchGet(List<Get> requests) {
        return read(snapshot -> PointReads.batch(snapshot, requests));
    }

    public FoundMany transactGet(List<Get> requests) {
        return read(snapshot -> PointReads.transaction(snapshot, requests));
    }

    /** One page of a query or scan. */
    public Page page(PagedRead request) {
        return read(snapshot -> new PageReader(View.of(snapshot, request.source()), request).read());
    }

    public Written write(Write request) {
        return store.write(transaction -> Writes.single(transaction, request));
    }

    public WrittenMany batchWrite(List<Write> requests) {
        return store.write(transaction -> Writes.batch(transaction, requests));
    }

    public WrittenMany transactWrite(List<Write> requests) {
        return store.write(transaction -> Writes.transaction(transaction, requests));
    }

    /**
     * Adds any number of items as one step, without pricing them.
     *
     * @param refused hears of each item that was left out, because the table cannot hold it or its key is taken
     */
    public void load(String table, Iterable<Item> items, BiConsumer<Item, DynamoException> refused) {
        store.write(transaction -> Writes.load(transaction, table, items, refused));
    }

    /** A table or index as it is now, by position, for showing to a person. Close it soon. */
    public Browser browse(Source source) {
        Snapshot<TableLayout> snapshot = store.snapshot();
        try {
            return new Browser(snapshot, View.of(snapshot, source));
        } catch (RuntimeException failure) {
            snapshot.close();
            throw failure;
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private <T> T read(Function<Snapshot<TableLayout>, T> reader) {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            return reader.apply(snapshot);
        }
    }
}
