package dev.keyloom.run;

import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** A model with its items in an engine. It never changes: a write goes to a fork, and an edit makes a new sample. */
public final class Sample {
    private static final Sample EMPTY =
            new Sample(new Model("", List.of()), Dynamo.inMemory(InstantSource.fixed(Instant.EPOCH)), List.of());

    private final Model model;
    private final Dynamo engine;
    private final List<LoadedTable> tables;

    private Sample(Model model, Dynamo engine, List<LoadedTable> tables) {
        this.model = model;
        this.engine = engine;
        this.tables = tables;
    }

    public static Sample of(Model model) {
        return EMPTY.updatedTo(model);
    }

    /** The sample of another model. Only what differs from this one is loaded again. */
    public Sample updatedTo(Model next) {
        Dynamo fork = engine.fork();
        fork.listTables().stream().filter(name -> next.table(name).isEmpty()).forEach(fork::deleteTable);
        List<LoadedTable> loaded = next.tables().stream()
                .map(table ->
                        new TableLoader(fork, table).load(table(table.name()).orElse(null)))
                .toList();
        return new Sample(next, fork, loaded);
    }

    public Model model() {
        return model;
    }

    /** A table or index by position. It must be one that the sample {@link #has}. */
    public Browser browse(Source source) {
        return engine.browse(source);
    }

    public Optional<Item> find(String table, Item key) {
        return Optional.ofNullable(engine.get(new Get(table, key)).item());
    }

    /** The key of a table or index, which is refused as the service would if there is none of that name. */
    public KeySchema keyOf(Source source) {
        return engine.describeTable(source.table()).keyOf(source.index());
    }

    /** The indexes that hold this very item, which is none if it is not loaded. */
    public List<Source> indexesHolding(String table, Item item) {
        return table(table).stream()
                .flatMap(loaded -> loaded.table().sources().stream())
                .filter(source -> source.index() != null && has(source))
                .filter(source -> {
                    try (Browser browser = browse(source)) {
                        return browser.positionOfExactly(item).isPresent();
                    }
                })
                .toList();
    }

    /** For reading, or to fork. */
    Dynamo engine() {
        return engine;
    }

    public List<LoadedTable> tables() {
        return tables;
    }

    public Optional<LoadedTable> table(String name) {
        return tables.stream()
                .filter(table -> table.table().name().equals(name))
                .findFirst();
    }

    /** Whether the engine has this table or index, which it does not if DynamoDB would refuse it. */
    public boolean has(Source source) {
        return table(source.table())
                .filter(table -> table.sizes().containsKey(source))
                .isPresent();
    }

    public Size sizeOf(Source source) {
        return table(source.table()).map(table -> table.sizes().get(source)).orElse(Size.NONE);
    }

    public long itemCount() {
        return model.tables().stream()
                .mapToLong(table -> sizeOf(Source.of(table.name())).items())
                .sum();
    }

    public List<Problem> problems() {
        return tables.stream().flatMap(table -> table.problems().stream()).toList();
    }
}
