package dev.keyloom.store.dynamo;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexLayout;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.Keyspace;
import dev.keyloom.store.storage.Partitioning;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.StoredTable;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A table or one of its indexes in a snapshot, so that readers need not tell the two apart. */
record View(StoredTable<TableLayout> table, @Nullable IndexLayout index, Keyspace entries) {
    static View of(Snapshot<TableLayout> snapshot, Source source) {
        StoredTable<TableLayout> table = Tables.in(snapshot, source.table());
        String index = source.index();
        return index == null
                ? new View(table, null, table.items())
                : new View(table, table.layout().index(index), table.index(index));
    }

    KeySchema key() {
        return index == null ? tableKey() : index.schema().key();
    }

    KeySchema tableKey() {
        return table.layout().schema().key();
    }

    Partitioning partitioning() {
        return index == null ? table.layout().partitioning() : index.partitioning();
    }

    /** The attributes of a LastEvaluatedKey. */
    Collection<String> keyNames() {
        return index == null ? tableKey().names() : index.keyNames();
    }

    /** Where an item is or would be stored here, or null if it is not in the index. */
    byte @Nullable [] storedKeyOf(Item item) {
        byte[] keyInTable = table.layout().storedKeyOf(item);
        return index == null ? keyInTable : index.keyOf(item, keyInTable);
    }

    /** The table's item that an entry stands for. */
    Item itemOf(Item entry) {
        return index == null || index.projectsAll()
                ? entry
                : Item.fromStored(
                        requireNonNull(table.items().get(table.layout().storedKeyOf(entry))));
    }
}
