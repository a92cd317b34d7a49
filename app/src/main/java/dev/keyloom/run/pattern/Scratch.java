package dev.keyloom.run.pattern;

import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.run.sample.Instance;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A throw-away copy of the sample, on which patterns run one after another and see each other's writes. Of a sandbox, it is no copy. */
public final class Scratch {
    private final Sample sample;
    private final Runner runner;
    private final FreshValues fresh;

    /** The entity of each item that a pattern has written here, which its keys alone may not tell. */
    private final Map<Item, Mapping> authors = new HashMap<>();

    public Scratch(Sample sample) {
        this(sample, 0);
    }

    /** The seed decides the random shards and ids, but for a sandbox, where they must differ from all that earlier runs left. */
    public Scratch(Sample sample, long seed) {
        this(
                sample,
                new FreshValues(sample.isLive() ? ThreadLocalRandom.current().nextLong() : seed, sample.now()));
    }

    Scratch(Sample sample, FreshValues fresh) {
        this.sample = sample;
        this.runner = Runner.onFork(sample);
        this.fresh = fresh;
    }

    public PatternRun run(Program program, Item parameters) {
        return run(program, parameters, Optional.empty());
    }

    /** Runs it from where an earlier page ended. A {@link DesignException} says that it cannot run, or that a parameter is missing. */
    public PatternRun run(Program program, Item parameters, Optional<Item> after) {
        return begin(program, parameters, after).run();
    }

    /** Runs it several times over. What is made up, such as an id or a shard, is drawn anew each time. */
    public Series repeat(Program program, Item parameters, int times) {
        return new Series(
                Stream.generate(() -> run(program, parameters)).limit(times).toList());
    }

    /** A run of which no step is done yet, so that another can come between its steps. */
    public Execution begin(Program program, Item parameters, Optional<Item> after) {
        program.obstacles().stream().findFirst().ifPresent(obstacle -> {
            throw new DesignException(program.name() + " cannot run. " + obstacle.reason());
        });
        return new Execution(this, program, program.arguments(parameters), after);
    }

    /** Runs a handler of the feed. An attribute that the changed item lacks is absent, not missing. */
    public PatternRun handle(Program program, Item values) {
        return new Execution(
                        this,
                        program,
                        values.only(program.parameters().stream()
                                        .map(Parameter::name)
                                        .toList())
                                .toMap(),
                        Optional.empty())
                .run();
    }

    public Sample sample() {
        return sample;
    }

    /** An item as it is now, at no cost. */
    public Optional<Hit> find(String table, Item key) {
        return runner.find(table, key)
                .map(item -> identify(Source.of(table), item, sample.mappings().in(table)));
    }

    Runner runner() {
        return runner;
    }

    FreshValues fresh() {
        return fresh;
    }

    Hit wrote(Mapping mapping, Item item) {
        authors.put(item, mapping);
        return new Hit(
                mapping.table().name(),
                item.only(mapping.table().key().names()),
                item,
                mapping.name(),
                mapping.valuesOf(item));
    }

    /** Tells the entity of what was read. If its keys fit several, one that was asked for is taken. */
    Hit identify(Source source, Item entry, List<Mapping> wanted) {
        LoadedTable table = sample.table(source.table()).orElseThrow();
        Item key = entry.only(table.table().key().names());
        Item whole = source.index() == null
                ? entry
                : runner.find(source.table(), key).orElse(entry);
        Instance instance =
                authors.containsKey(whole) ? null : table.trace(whole).instance();
        if (instance != null && whole.equals(entry)) {
            return new Hit(source.table(), key, entry, instance.mapping().name(), instance.completeValues());
        }
        Optional<Mapping> mapping = Optional.ofNullable(instance == null ? authors.get(whole) : instance.mapping())
                .or(() -> {
                    List<Mapping> fitting = table.recogniser().recognise(whole);
                    return fitting.stream()
                            .filter(one -> fitting.size() == 1
                                    || wanted.stream()
                                            .anyMatch(asked -> asked.name().equals(one.name())))
                            .findFirst();
                });
        return new Hit(
                source.table(),
                key,
                entry,
                mapping.map(Mapping::name).orElse(""),
                mapping.map(known -> known.valuesOf(entry)).orElse(entry));
    }
}
