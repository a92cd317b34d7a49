package dev.keyloom.run;

import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.request.Source;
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

    /** For reading only. */
    public Dynamo engine() {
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
