package dev.keyloom.store.dynamo.table;

import java.util.function.UnaryOperator;

/** A table's keys and indexes, with its settings. */
public record TableDefinition(TableSchema schema, TableSettings settings) {
    public TableDefinition with(TableSchema other) {
        return new TableDefinition(other, settings);
    }

    public TableDefinition with(UnaryOperator<TableSettings> change) {
        return new TableDefinition(schema, change.apply(settings));
    }
}
