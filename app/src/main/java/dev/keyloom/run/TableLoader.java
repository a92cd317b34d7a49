package dev.keyloom.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Database;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Brings one table of an engine in line with the model. */
final class TableLoader {
    private final Database database;
    private final Rendering rendering;
    private final Table table;
    private final List<Problem> problems = new ArrayList<>();

    TableLoader(Database database, Rendering rendering) {
        this.database = database;
        this.rendering = rendering;
        this.table = rendering.table();
    }

    /** Loads the table, given what the engine holds under its name, if anything. */
    LoadedTable load(@Nullable LoadedTable previous) {
        if (previous != null && previous.rendering().equals(rendering)) {
            return previous;
        }
        Optional<Table> schema = Schemas.accepted(table, problems::add);
        boolean exists = database.tableNames().contains(table.name());
        boolean sameShape = exists && schema.equals(Optional.of(database.describe(table.name())));
        if (!(sameShape && previous != null && patch(previous))) {
            if (exists) {
                database.drop(table.name());
            }
            schema.ifPresent(this::loadWhole);
        }
        return new LoadedTable(
                rendering, schema.map(loaded -> sizes(database, loaded)).orElse(Map.of()), List.copyOf(problems));
    }

    private void loadWhole(Table schema) {
        database.create(schema);
        // An item's origin is told by the very object, and the engine hands back only an equal one. Of equals, the
        // first is loaded.
        var originals = new HashMap<Item, Deque<Item>>();
        database.load(table.name(), table.allItems(), (item, reason) -> {
            if (originals.isEmpty()) {
                table.allItems()
                        .forEach(each -> originals
                                .computeIfAbsent(each, _ -> new ArrayDeque<>())
                                .add(each));
            }
            Deque<Item> equals = originals.getOrDefault(item, new ArrayDeque<>());
            Item original = equals.stream()
                    .filter(each -> isSameObject(each, item))
                    .findFirst()
                    .orElseGet(() -> requireNonNullElse(equals.pollLast(), item));
            problems.add(new Problem(Source.of(table.name()), original, reason));
        });
    }

    @SuppressWarnings("ReferenceEquality") // Equal items of two entities differ in nothing else.
    private static boolean isSameObject(Item one, Item other) {
        return one.stored() == other.stored();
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
        gone.forEach(item -> database.delete(table.name(), item.only(table.key().names())));
        var allFit = new AtomicBoolean(true);
        database.load(table.name(), current.subList(head, current.size() - tail), (_, _) -> allFit.set(false));
        return allFit.get();
    }

    private static int sharedStart(List<Item> one, List<Item> other) {
        return Lists.sharedStart(one, other, (left, right) -> Arrays.equals(left.stored(), right.stored()));
    }

    static Map<Source, Size> sizes(Database database, Table loaded) {
        return loaded.sources().stream().collect(toMap(source -> source, source -> {
            try (Entries browser = database.browse(source)) {
                return new Size(browser.size(), browser.collectionCount());
            }
        }));
    }
}
