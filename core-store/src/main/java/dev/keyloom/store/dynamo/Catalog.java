package dev.keyloom.store.dynamo;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.ExpiryIndex;
import dev.keyloom.store.dynamo.table.TableDefinition;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.table.TableSettings;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.Store;
import dev.keyloom.store.storage.StoredTable;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An engine's tables: making, changing and removing them. */
public final class Catalog {
    private static final int MAX_TABLES = 2500;

    /** How much a table or index holds. */
    public record Extent(long items, long bytes) {}

    private final Store<TableLayout> store;
    private final InstantSource clock;

    Catalog(Store<TableLayout> store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    public void create(TableDefinition table) {
        store.exclusively(() -> {
            if (names().size() >= MAX_TABLES) {
                throw new DynamoException(
                        ErrorType.LIMIT_EXCEEDED,
                        "Subscriber limit exceeded: There is a limit of " + MAX_TABLES + " tables per subscriber");
            }
            if (!store.create(new TableLayout(table))) {
                throw new DynamoException(
                        ErrorType.RESOURCE_IN_USE,
                        "Table already exists: " + table.schema().name());
            }
            return table;
        });
    }

    public List<String> names() {
        return store.tableNames();
    }

    public TableDefinition describe(String name) {
        return read(name, table -> table.layout().table());
    }

    /** By index, and under {@link Billing#TABLE} the table's own. */
    public Map<String, Extent> extentsOf(String name) {
        return read(name, table -> {
            var keyspaces = new HashMap<>(table.indexes());
            keyspaces.remove(ExpiryIndex.NAME);
            keyspaces.put(Billing.TABLE, table.items());
            return keyspaces.entrySet().stream()
                    .collect(toMap(
                            Map.Entry::getKey,
                            each -> new Extent(
                                    each.getValue().size(), each.getValue().bytes())));
        });
    }

    /** Gives a table the definition that a function makes of its own, filling any new index before it returns. */
    public TableDefinition change(String name, UnaryOperator<TableDefinition> change) {
        return store.exclusively(() -> {
            TableDefinition old = describe(name);
            TableDefinition changed = change.apply(old);
            if (!changed.schema().name().equals(name)
                    || !changed.schema().key().equals(old.schema().key())) {
                throw DynamoException.invalid("The key of the table " + name + " cannot change");
            }
            store.alter(name, _ -> new TableLayout(changed));
            return changed;
        });
    }

    /** The same, which also enables a new stream from this moment on, or with null disables the one there is. */
    public TableDefinition change(
            String name, UnaryOperator<TableDefinition> change, ChangeStream.@Nullable Images images) {
        return change(name, old -> {
            if (old.settings().enabledStream().isPresent() == (images != null)) {
                throw DynamoException.invalid(
                        images == null
                                ? "Table has no stream to disable: TableName: " + name
                                : "Table already has an enabled stream: TableName: " + name);
            }
            long sequence = read(name, table -> table.log().lastSequence());
            return change.apply(old).with(settings -> settings.withStream(images, sequence, clock.instant()));
        });
    }

    public void delete(String name) {
        store.exclusively(() -> {
            if (describe(name).settings().has(TableSettings.Feature.DELETION_PROTECTION)) {
                throw DynamoException.invalid(
                        "Resource cannot be deleted as it is currently protected against deletion. Disable deletion protection first.");
            }
            return store.drop(name);
        });
    }

    private <T> T read(String name, Function<StoredTable<TableLayout>, T> reader) {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            return reader.apply(Tables.in(snapshot, name));
        }
    }
}
