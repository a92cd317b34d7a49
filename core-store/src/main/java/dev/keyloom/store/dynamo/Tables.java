package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.StoredTable;
import dev.keyloom.store.storage.Transaction;

/** Finds a request's table, or refuses as the service does. */
final class Tables {
    private Tables() {}

    static StoredTable<TableLayout> in(Snapshot<TableLayout> snapshot, String name) {
        StoredTable<TableLayout> table = snapshot.table(name);
        if (table == null) {
            throw notFound(name);
        }
        return table;
    }

    static TableLayout in(Transaction<TableLayout> transaction, String name) {
        TableLayout layout = transaction.layout(name);
        if (layout == null) {
            throw notFound(name);
        }
        return layout;
    }

    static DynamoException notFound(String name) {
        Names.require(name, "tableName");
        return new DynamoException(
                ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Table: " + name + " not found");
    }
}
