package dev.keyloom.connect.cloud;

import dev.keyloom.model.Index;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Backend;
import java.util.List;
import java.util.Optional;

/** One account's tables or one database's containers. It can make them and use them, and has no way to drop one. */
public interface Cloud extends Backend, AutoCloseable {
    /** None if the database is not there yet. */
    List<String> tableNames();

    /** A table without its items, if there is one of that name. */
    Optional<Table> describe(String table);

    /** The same, with the settings that take a request of their own. */
    default Optional<Table> describeInFull(String table) {
        return describe(table);
    }

    /** Begins to make a table that the engine accepts. */
    void create(Table table);

    /** Begins to add one of a table's global indexes. */
    void addIndex(Table table, Index index);

    /** Whether a table and all its indexes can be used. */
    boolean isReady(String table);

    @Override
    void close();
}
