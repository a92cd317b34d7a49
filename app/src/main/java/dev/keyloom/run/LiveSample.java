package dev.keyloom.run;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.engine.Database;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes a {@link Sample} of a sandbox: of its tables as they are, which a client may have added to or changed. */
final class LiveSample {
    /** Enough to know a table's attributes by, and few enough to read many times a second. */
    private static final int ITEMS_LOOKED_AT = 200;

    private LiveSample() {}

    static Sample of(Model design, Database database) {
        Model bare = Sandbox.withoutItems(design);
        Mappings entities = Mappings.of(bare);
        var tables = new LinkedHashMap<String, Table>();
        bare.tables().forEach(table -> tables.put(table.name(), table));
        var loaded = new ArrayList<LoadedTable>();
        for (String name : database.tableNames()) {
            try {
                Table table = database.describe(name);
                Map<Source, Size> sizes = TableLoader.sizes(database, table);
                var rendering =
                        Rendering.of(table.withItems(spreadOf(name, database), List.of()), entities.in(name), null);
                loaded.add(new LoadedTable(rendering, sizes, List.of()));
                tables.merge(name, table, LiveSample::withMissingIndexes);
            } catch (RefusedException _) {
                // A client has just deleted it, which also makes this view one to be replaced.
            }
        }
        return Sample.live(design.withTables(List.copyOf(tables.values())), Mappings.of(design), database, loaded);
    }

    /** An index that only the design has stays listed, so that it can say what is the matter. */
    private static Table withMissingIndexes(Table designed, Table found) {
        return found.withIndexes(Stream.concat(
                        found.indexes().stream(),
                        designed.indexes().stream()
                                .filter(index -> found.index(index.name()).isEmpty()))
                .toList());
    }

    private static List<Item> spreadOf(String table, Database database) {
        try (Entries browser = database.browse(Source.of(table))) {
            long stride = Math.max(1, Math.ceilDiv(browser.size(), ITEMS_LOOKED_AT));
            // An odd stride is less likely to meet the same kind of item in every collection.
            return LongStream.iterate(0, position -> position < browser.size(), position -> position + (stride | 1))
                    .mapToObj(position -> browser.rows(position, 1).getFirst().item())
                    .toList();
        }
    }
}
