package dev.keyloom.model;

import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A whole design. No two of its tables have one name.
 *
 * @param schemaLink the file's "$schema" member, which editors use; empty if it has none
 */
public record Model(
        String name, String description, Target target, List<Table> tables, Kept workbench, String schemaLink) {
    public Model {
        tables = List.copyOf(tables);
    }

    public Model(String name, List<Table> tables) {
        this(name, "", Target.DYNAMODB, tables, Kept.NOTHING, "");
    }

    public Optional<Table> table(String tableName) {
        return tables.stream().filter(table -> table.name().equals(tableName)).findFirst();
    }

    /** Every table, each followed by its indexes. */
    public List<Source> sources() {
        return tables.stream().flatMap(table -> table.sources().stream()).toList();
    }

    public Model withName(String other) {
        return new Model(other, description, target, tables, workbench, schemaLink);
    }

    public Model withDescription(String other) {
        return new Model(name, other, target, tables, workbench, schemaLink);
    }

    public Model withTables(List<Table> others) {
        return new Model(name, description, target, others, workbench, schemaLink);
    }

    /** Replaces one table by a function of it. */
    public Model withTable(String tableName, UnaryOperator<Table> change) {
        if (table(tableName).isEmpty()) {
            throw new EditRefusedException("There is no table " + tableName + " any more");
        }
        return withTables(tables.stream()
                .map(table -> table.name().equals(tableName) ? change.apply(table) : table)
                .toList());
    }
}
