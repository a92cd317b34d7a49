package dev.keyloom.run;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Model;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.file.JsonFile;
import dev.keyloom.model.file.ModelReader;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.table.TableSettings;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Data that outlives a request: built from a model's sample, then written to by whoever runs on it or is served by it. */
public final class Sandbox implements AutoCloseable {
    /** Holds the model that it was built from, without its items. It is empty while a build is under way. */
    private static final String MODEL_NOTE = "model";

    private final Dynamo engine;
    private final String name;

    private Sandbox(Dynamo engine, String name) {
        this.engine = engine;
        this.name = name;
    }

    /** Opens a file as it is, which is empty if it is new. */
    public static Sandbox open(Path file, InstantSource clock) {
        return new Sandbox(Dynamo.open(file, clock), file.toString());
    }

    public static Sandbox inMemory(InstantSource clock) {
        return new Sandbox(Dynamo.inMemory(clock), "the sandbox");
    }

    public Dynamo engine() {
        return engine;
    }

    /** Grows with every change of its tables or items. */
    public long revision() {
        return engine.revision();
    }

    /** Whether it holds nothing of anybody's: it is empty, or its last build was cut off. */
    public boolean isNew() {
        return engine.notes().get(MODEL_NOTE)
                .map(model -> model.length == 0)
                .orElseGet(() -> engine.listTables().isEmpty());
    }

    /** Throws away all that it holds, and takes a sample's tables and items. */
    public void rebuild(Sample sample) {
        engine.notes().set(MODEL_NOTE, new byte[0]);
        for (String table : engine.listTables()) {
            engine.catalog()
                    .change(
                            table,
                            old -> old.with(
                                    settings -> settings.with(TableSettings.Feature.DELETION_PROTECTION, false)));
            engine.deleteTable(table);
        }
        for (String table : sample.engine().listTables()) {
            engine.createTable(sample.engine().describeTable(table));
            // The sample has already reported the items that its table refuses.
            engine.load(table, sample.table(table).orElseThrow().table().allItems(), (_, _) -> {});
        }
        engine.notes().set(MODEL_NOTE, ModelWriter.write(withoutItems(sample.model())));
    }

    /** Nothing for one that only clients have filled. */
    public Optional<Model> builtFrom() {
        return engine.notes().get(MODEL_NOTE)
                .filter(model -> model.length > 0)
                .map(model -> ModelReader.read(JsonFile.parse(name, model).root()));
    }

    /** What it holds just now, seen through a model's entities and patterns. */
    public Sample seenBy(Model model) {
        return LiveSample.of(model, engine);
    }

    /** Whether two models give the same items the same keys in the same tables, as far as both have the entities. */
    public static boolean keyAlike(Model one, Model other) {
        Function<Model, Set<TableSchema>> schemas = model -> model.tables().stream()
                .flatMap(table -> Schemas.of(table, _ -> {}).stream())
                .collect(toSet());
        return schemas.apply(one).equals(schemas.apply(other))
                && one.entities().stream()
                        .allMatch(entity -> other.entity(entity.name())
                                .map(namesake -> namesake.keys().equals(entity.keys())
                                        && namesake.sparse().equals(entity.sparse()))
                                .orElse(true));
    }

    @Override
    public void close() {
        engine.close();
    }

    static Model withoutItems(Model model) {
        return model.withTables(model.tables().stream()
                        .map(table -> table.withEachList(_ -> List.of()))
                        .toList())
                .withEachEntity(entity -> entity.withItems(List.of()));
    }
}
