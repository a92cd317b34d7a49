package dev.keyloom.generate;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.store.dynamo.value.Item;
import java.math.BigDecimal;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes a model's items. The same model, number and seed always give the same ones. */
public final class Generator {
    private static final int ITEMS_BETWEEN_REPORTS = 10_000;
    private static final int SPECIMENS = 6;
    private static final int MOST_ELEMENTS = 500;
    private static final int FEW = 4;
    private static final int USUAL_MONTHS = 12;

    private final Model model;
    private final Mappings mappings;
    private final Census census;
    private final long asked;
    private final Population population;

    private Generator(
            Model model,
            Mappings mappings,
            Census census,
            long asked,
            long seed,
            Vocabulary vocabulary,
            boolean addsToSample) {
        double months = Math.clamp(
                model.scale().horizonMonths().map(BigDecimal::doubleValue).orElse((double) USUAL_MONTHS), 1, 120);
        this.model = model;
        this.mappings = mappings;
        this.census = census;
        this.asked = asked;
        this.population = new Population(
                mappings,
                new Population.Setting(
                        census, seed, (long) (months * Rate.SECONDS_A_MONTH * 1000), vocabulary, addsToSample));
    }

    /** For so many items in all, in the declared proportions. */
    public static Generator of(Model model, long items, long seed) {
        Mappings mappings = Mappings.of(model);
        if (items < 1 || items > Census.MOST_ITEMS) {
            throw new EditRefusedException("The number of items is from 1 to " + Wording.number(Census.MOST_ITEMS));
        }
        if (mappings.all().stream().noneMatch(Census::hasItems)) {
            throw new EditRefusedException("Items are generated for entities that have keys, and the model has none");
        }
        return new Generator(
                model, mappings, Census.of(mappings, items), items, seed, new FakerVocabulary(seed), false);
    }

    /** For a few typical items of each entity, at once. The first is the busiest, and is named as the sample's first. */
    public static Generator ofSpecimens(Model model, Mappings mappings) {
        return quick(model, mappings, Census.ofEach(mappings, SPECIMENS, MOST_ELEMENTS));
    }

    /** For so many items of each entity, with short lists inside them. */
    public static Generator ofEach(Model model, Mappings mappings, int items) {
        return quick(model, mappings, Census.ofEach(mappings, items, FEW));
    }

    private static Generator quick(Model model, Mappings mappings, Census census) {
        return new Generator(model, mappings, census, census.itemsIn(mappings), 0, new PatternVocabulary(), false);
    }

    /** The model with a few more items of each entity in its sample. */
    public static Model fillSample(Model model) {
        Mappings mappings = Mappings.of(model);
        long seed = model.itemCount();
        Census census = Census.ofEach(mappings, FEW, FEW);
        var generator =
                new Generator(model, mappings, census, census.itemsIn(mappings), seed, new FakerVocabulary(seed), true);
        return Duplicates.mended(model.withEachEntity(entity -> {
            Mapping mapping = mappings.require(entity.name());
            Set<Item> taken = entity.items().stream()
                    .map(item -> item.only(mapping.identity()))
                    .collect(toSet());
            return mapping.embedding().isPresent()
                    ? entity
                    : entity.withItems(Stream.concat(
                                    entity.items().stream(),
                                    generator
                                            .valuesOf(mapping)
                                            .map(values -> mapping.sampleValues(values.toMap(), Item.EMPTY))
                                            .filter(item -> mapping.identity().isEmpty()
                                                    || !taken.contains(item.only(mapping.identity()))))
                            .toList());
        }));
    }

    public Census census() {
        return census;
    }

    public Stream<Item> valuesOf(Mapping mapping) {
        return LongStream.range(0, census.of(mapping)).mapToObj(population.valuesOf(mappings.require(mapping.name())));
    }

    /** As its table stores them, at their declared size. */
    public Stream<Item> itemsIn(String table) {
        return itemsIn(table, _ -> _ -> {});
    }

    /**
     * Replaces all that a sandbox holds. The listener hears of the items made so far, for the last time just before they
     * take the place of the old ones. It cancels by throwing, which leaves the sandbox as it was.
     */
    public Generated into(Sandbox sandbox, LongConsumer progress) {
        var made = new AtomicLong();
        var shortfalls = new Shortfalls(mappings, census, population::orphansBy);
        Function<Mapping, Consumer<Item>> watching =
                mapping -> shortfalls.watching(mapping).andThen(_ -> {
                    if (made.incrementAndGet() % ITEMS_BETWEEN_REPORTS == 0) {
                        progress.accept(made.get());
                    }
                });
        sandbox.rebuild(
                Sample.of(Sandbox.withoutItems(model)),
                table -> itemsIn(table, watching),
                (_, reason) -> shortfalls.noteRefusal(reason),
                () -> progress.accept(made.get()));
        return new Generated(sandbox.seenBy(model).itemCount(), shortfalls.remarks(asked));
    }

    private Stream<Item> itemsIn(String table, Function<Mapping, Consumer<Item>> listeners) {
        return mappings.in(table).stream().filter(Census::hasItems).flatMap(mapping -> {
            Consumer<Item> listener = listeners.apply(mapping);
            var padding = new Padding(mapping, mappings);
            return valuesOf(mapping).map(values -> {
                listener.accept(values);
                return padding.applyTo(mapping.render(values));
            });
        });
    }
}
