package dev.keyloom.run;

import dev.keyloom.model.Model;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Makes a {@link Sample} of a sandbox: of its tables as they are, which a client may have added to or changed. */
final class LiveSample {
    /** Enough to know a table's attributes by, and few enough to read many times a second. */
    private static final int ITEMS_LOOKED_AT = 200;

    private LiveSample() {}

    static Sample of(Model design, Dynamo engine) {
        Model bare = Sandbox.withoutItems(design);
        Mappings entities = Mappings.of(bare);
        var tables = new LinkedHashMap<String, Table>();
        bare.tables().forEach(table -> tables.put(table.name(), table));
        var loaded = new ArrayList<LoadedTable>();
        for (String name : engine.listTables()) {
            try {
                Table table = Schemas.tableOf(engine.describeTable(name));
                Map<Source, Size> sizes = TableLoader.sizes(engine, table);
                var rendering =
                        Rendering.of(table.withItems(spreadOf(name, engine), List.of()), entities.in(name), null);
                loaded.add(new LoadedTable(rendering, sizes, List.of()));
                tables.put(name, table);
            } catch (DynamoException _) {
                // A client has just deleted it, which also makes this view one to be replaced.
            }
        }
        return Sample.live(design.withTables(List.copyOf(tables.values())), Mappings.of(design), engine, loaded);
    }

    private static List<Item> spreadOf(String table, Dynamo engine) {
        try (Browser browser = engine.browse(Source.of(table))) {
            long stride = Math.max(1, Math.ceilDiv(browser.size(), ITEMS_LOOKED_AT));
            // An odd stride is less likely to meet the same kind of item in every collection.
            return LongStream.iterate(0, position -> position < browser.size(), position -> position + (stride | 1))
                    .mapToObj(position -> browser.rows(position, 1).getFirst().item())
                    .toList();
        }
    }
}
