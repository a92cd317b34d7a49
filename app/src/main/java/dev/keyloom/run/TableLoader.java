package dev.keyloom.run;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Brings one table of an engine in line with the model. */
final class TableLoader {
    private final Dynamo engine;
    private final Rendering rendering;
    private final Table table;
    private final List<Problem> problems = new ArrayList<>();

    TableLoader(Dynamo engine, Rendering rendering) {
        this.engine = engine;
        this.rendering = rendering;
        this.table = rendering.table();
    }

    /** Loads the table, given what the engine holds under its name, if anything. */
    LoadedTable load(@Nullable LoadedTable previous) {
        if (previous != null && previous.rendering().equals(rendering)) {
            return previous;
        }
        Optional<TableSchema> schema = Schemas.of(table, problems::add);
        boolean exists = engine.listTables().contains(table.name());
        boolean sameShape = exists && schema.equals(Optional.of(engine.describeTable(table.name())));
        if (!(sameShape && previous != null && patch(previous))) {
            if (exists) {
                engine.deleteTable(table.name());
            }
            schema.ifPresent(this::loadWhole);
        }
        return new LoadedTable(
                rendering,
                schema.map(loaded -> sizes(engine, Schemas.tableOf(loaded))).orElse(Map.of()),
                List.copyOf(problems));
    }

    private void loadWhole(TableSchema schema) {
        engine.createTable(schema);
        // An item's origin is told by the very object, and the engine hands back only its bytes.
        var originals = new IdentityHashMap<byte[], Item>();
        engine.load(
                table.name(),
                table.allItems(),
                (item, refusal) -> problems.add(new Problem(
                        Source.of(table.name()),
                        original(item, originals),
                        refusal.type() == ErrorType.DUPLICATE_ITEM ? Problem.KEY_TAKEN : Wording.reason(refusal))));
    }

    private Item original(Item refused, IdentityHashMap<byte[], Item> originals) {
        if (originals.isEmpty()) {
            table.allItems().forEach(item -> originals.put(item.stored(), item));
        }
        return originals.getOrDefault(refused.stored(), refused);
    }

    /** Swaps only the stretch of items that differs. With a refused item about, order matters, and it gives up. */
    private boolean patch(LoadedTable previous) {
        if (previous.problems().stream().anyMatch(problem -> problem.item() != null)) {
            return false;
        }
        List<Item> old = previous.table().allItems();
        List<Item> current = table.allItems();
        int head = sharedStart(old, current);
        int tail = sharedStart(
                old.subList(head, old.size()).reversed(),
                current.subList(head, current.size()).reversed());
        List<Item> gone = old.subList(head, old.size() - tail);
        if (gone.size() > Math.max(1, old.size() / 4)) {
            return false;
        }
        gone.forEach(item -> engine.write(
                new Write.DeleteItem(table.name(), item.only(table.key().names()))));
        var allFit = new AtomicBoolean(true);
        engine.load(table.name(), current.subList(head, current.size() - tail), (_, _) -> allFit.set(false));
        return allFit.get();
    }

    private static int sharedStart(List<Item> one, List<Item> other) {
        return Lists.sharedStart(one, other, (left, right) -> Arrays.equals(left.stored(), right.stored()));
    }

    static Map<Source, Size> sizes(Dynamo engine, Table loaded) {
        return loaded.sources().stream().collect(toMap(source -> source, source -> {
            try (Browser browser = engine.browse(source)) {
                return new Size(browser.size(), browser.collectionCount());
            }
        }));
    }
}
