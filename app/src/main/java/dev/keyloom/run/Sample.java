package dev.keyloom.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.sample.Adoption;
import dev.keyloom.run.sample.Instance;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A model with its items in an engine. It never changes: a write goes to a fork, and an edit makes a new sample. Only the view of a {@link Sandbox} is live. */
public final class Sample {
    /** The sample's clock stands still, so that no id or time makes one run differ from the next. */
    public static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    private static final Sample EMPTY = new Sample(
            new Model("", List.of()),
            Mappings.of(new Model("", List.of())),
            Dynamo.inMemory(InstantSource.fixed(NOW)),
            List.of(),
            false);

    private final Model model;
    private final Mappings mappings;
    private final Dynamo engine;
    private final List<LoadedTable> tables;
    private final boolean live;
    private final Map<String, List<Listing.Twin>> twins = new ConcurrentHashMap<>();

    private Sample(Model model, Mappings mappings, Dynamo engine, List<LoadedTable> tables, boolean live) {
        this.live = live;
        this.model = model;
        this.mappings = mappings;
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
        Mappings nextMappings = Mappings.of(next);
        var loaded = new ArrayList<LoadedTable>();
        for (Table table : next.tables()) {
            LoadedTable previous = table(table.name()).orElse(null);
            var rendering =
                    Rendering.of(table, nextMappings.in(table.name()), previous == null ? null : previous.rendering());
            loaded.add(new TableLoader(fork, rendering).load(previous));
        }
        return new Sample(next, nextMappings, fork, List.copyOf(loaded), false);
    }

    static Sample live(Model model, Mappings mappings, Dynamo engine, List<LoadedTable> tables) {
        return new Sample(model, mappings, engine, List.copyOf(tables), true);
    }

    /** Whether it is a sandbox's: its writes last, and its items can change at any moment. */
    public boolean isLive() {
        return live;
    }

    /** The time that its patterns make up ids and dates from. */
    public Instant now() {
        return engine.clock().instant();
    }

    public Model model() {
        return model;
    }

    public Mappings mappings() {
        return mappings;
    }

    /** An item that was read from the engine, with where it came from. */
    public SampleItem trace(String table, Item stored) {
        return table(table).orElseThrow().trace(stored);
    }

    /** An entity's item as it is rendered, if the entity has a table and so many items. */
    public Optional<SampleItem> itemOf(String entity, int position) {
        return tables.stream()
                .flatMap(table -> table.rendering().itemOf(entity, position).stream())
                .findFirst();
    }

    /** Edits the stored items of a table of this sample's model, or of a later one, and gives each back to its entity. */
    public Model editItems(Model current, String table, UnaryOperator<Table> edit) {
        return Adoption.edit(
                current, table, table(table).map(LoadedTable::rendering).orElse(null), edit);
    }

    /** Its model after what the engine did to a copy of it. */
    public Model record(List<Written> writes) {
        Model result = model;
        for (var ofTable : writes.stream().collect(groupingBy(Written::table)).entrySet()) {
            result = editItems(result, ofTable.getKey(), table -> ItemEdits.record(table, ofTable.getValue()));
        }
        return result;
    }

    /** A table or index by position. It must be one that the sample {@link #has}. */
    public Browser browse(Source source) {
        return engine.browse(source);
    }

    /** The same for showing to a person, with the items whose key was taken. */
    public Listing list(Source source) {
        LoadedTable table = table(source.table()).orElseThrow();
        Browser browser = browse(source);
        return new Listing(
                browser,
                table,
                source.index() == null
                        ? twins.computeIfAbsent(source.table(), _ -> Listing.twinsOf(table, browser))
                        : List.of());
    }

    /** An item's entity, or in a table that has no entities the kind that it looks like. */
    public Profile.@Nullable Kind kindOf(SampleItem item) {
        List<String> entities = model.entities().stream().map(Entity::name).toList();
        return entityOf(item)
                .map(mapping -> new Profile.Kind(mapping.name(), entities.indexOf(mapping.name())))
                .or(() -> table(item.table())
                        .filter(table -> table.rendering().mappings().isEmpty())
                        .map(table -> table.profile().kindOf(item.item())))
                .orElse(null);
    }

    /** A sandbox's items do not say, and are recognised. */
    public Optional<Mapping> entityOf(SampleItem item) {
        return live
                ? table(item.table())
                        .flatMap(table -> table.recogniser().recognise(item.item()).stream()
                                .findFirst())
                : Optional.ofNullable(item.instance()).map(Instance::mapping);
    }

    /** The item that now has another's key, if the table is still there to have one. */
    public Optional<Item> successorOf(String table, Item item) {
        try {
            return find(table, item.only(keyOf(Source.of(table)).names()));
        } catch (DynamoException _) {
            return Optional.empty();
        }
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
                    } catch (DynamoException deletedByAClient) {
                        return false;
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

    /** Of a sandbox, it reads every item. */
    public Map<String, Long> countByEntity() {
        if (!live) {
            return model.entities().stream()
                    .collect(toMap(Entity::name, entity -> (long) entity.items().size()));
        }
        var counts = new HashMap<String, Long>();
        for (LoadedTable table : tables.stream()
                .filter(each -> !each.rendering().mappings().isEmpty())
                .toList()) {
            var scan = new Scan(Source.of(table.table().name()));
            Item next = null;
            do {
                Page page = engine.page(scan.with(scan.options().withStartAfter(next)));
                page.items()
                        .forEach(item -> entityOf(table.rendering().originOf(item))
                                .ifPresent(entity -> counts.merge(entity.name(), 1L, Long::sum)));
                next = page.lastKey();
            } while (next != null);
        }
        return counts;
    }

    public List<Problem> problems() {
        return tables.stream().flatMap(table -> table.problems().stream()).toList();
    }
}
