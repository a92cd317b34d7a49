package dev.keyloom.forecast.experiment;

import static java.util.stream.Collectors.joining;

import dev.keyloom.forecast.Ceiling;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.HotKey;
import dev.keyloom.forecast.PatternForecast;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.run.reshape.KeepCount;
import dev.keyloom.run.reshape.Reshape;
import dev.keyloom.run.reshape.Shard;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many shards would relieve a key that is hot with writes. Each number is tried on a copy of the design.
 *
 * @param subject what is split: "likesCount", or "GSI1PK of Like"
 * @param least the fewest that stay under the limit
 * @param recommended the fewest that stay under the warning line
 * @param trials some numbers from 1 up, these two among them
 * @param remaining the keys that the same writes still overload with the recommended number
 * @param notes what the planner then has to say of the writes
 */
public record ShardAdvice(
        String subject,
        IntFunction<Reshape> step,
        int least,
        int recommended,
        List<Trial> trials,
        List<HotKey> remaining,
        List<String> notes) {
    private static final int CALLS = 20_000;
    private static final int ITEMS_KEPT = 3;
    private static final int USUAL_MOST = 32;

    /** The write load of each shard, the shares of writes that fail on the shards, and what it costs to read them all. */
    public record Trial(int shards, double load, double throttled, double conflicts, Optional<Units> read) {}

    private record Way(String subject, IntFunction<Reshape> step) {}

    /** Nothing if no write goes to the key, or no shard would spread them. */
    public static Optional<ShardAdvice> of(Forecast forecast, HotKey key) {
        // The sample only names the keys, and need not be carried along whole.
        Model model = Sandbox.withoutItems(forecast.model())
                .withEachEntity(
                        entity -> entity.withItems(forecast.model().entity(entity.name()).orElseThrow().items().stream()
                                .limit(ITEMS_KEPT)
                                .toList()));
        try {
            return key.causes().stream()
                    .filter(cause -> cause.perSecond().write() > 0)
                    .findFirst()
                    .flatMap(cause -> {
                        Way way = wayFor(cause.touch(), Mappings.of(model));
                        Trial whole = new Variant(model, way, key.source(), 1).trial();
                        int least = shardsFor(whole.load(), 1);
                        int recommended = shardsFor(whole.load(), Ceiling.WARNING);
                        var best = new Variant(model, way, key.source(), recommended);
                        List<Trial> trials = IntStream.concat(
                                        IntStream.iterate(
                                                1,
                                                shards -> shards
                                                        <= Math.clamp(4L * recommended, USUAL_MOST, Shards.MAX_COUNT),
                                                shards -> 2 * shards),
                                        IntStream.of(least, recommended))
                                .distinct()
                                .sorted()
                                .mapToObj(shards ->
                                        shards == 1 ? whole : new Variant(model, way, key.source(), shards).trial())
                                .toList();
                        return Optional.of(new ShardAdvice(
                                        way.subject(),
                                        way.step(),
                                        least,
                                        recommended,
                                        trials,
                                        best.forecast.hotKeys().stream()
                                                .filter(other -> other.load() >= Ceiling.WARNING
                                                        && other.patterns().contains(cause.pattern()))
                                                .toList(),
                                        best.forecast.pattern(cause.pattern()).orElseThrow().program().notes().stream()
                                                .filter(note -> !forecast.pattern(cause.pattern())
                                                        .orElseThrow()
                                                        .program()
                                                        .notes()
                                                        .contains(note))
                                                .toList()))
                                .filter(advice -> advice.trials().getLast().load() < whole.load());
                    });
        } catch (EditRefusedException | DesignException cannotBeSplit) {
            return Optional.empty();
        }
    }

    public Trial with(int shards) {
        return trials.stream()
                .filter(trial -> trial.shards() == shards)
                .findFirst()
                .orElseThrow();
    }

    /** The two numbers, with the cost of reading each. */
    public String summary(Target target) {
        Function<Trial, String> text = trial -> trial.shards()
                + trial.read()
                        .map(read -> " (" + read.text(target) + " a read)")
                        .orElse("");
        return "Under the limit: %s. Under %s: %s."
                .formatted(text.apply(with(least)), Wording.percent(Ceiling.WARNING), text.apply(with(recommended)));
    }

    /** What the recommended number does, and what it leaves. */
    public String explanation(Target target) {
        Trial best = with(recommended);
        return Stream.of(
                        Stream.of("%s of %s keep each at %s of its limit."
                                .formatted(Wording.count(recommended, "shard"), subject, Wording.percent(best.load()))),
                        best.read().stream().map(read -> "Reading them takes " + read.text(target) + "."),
                        notes.stream(),
                        Stream.of("Transactions still conflict in " + Wording.percent(best.conflicts())
                                        + " of the calls, and fewer with more shards.")
                                .filter(_ -> best.conflicts() >= 0.01),
                        remaining.stream()
                                .limit(1)
                                .map(key -> "%s still takes %s of its limit."
                                        .formatted(
                                                key.label()
                                                        + (key.source().index() instanceof String index
                                                                ? " in " + index
                                                                : ""),
                                                Wording.percent(key.load()))))
                .flatMap(lines -> lines)
                .collect(joining(" "));
    }

    private static int shardsFor(double load, double allowed) {
        return Math.clamp((long) Math.floor(load / allowed + 1e-9) + 1, 1, Shards.MAX_COUNT);
    }

    /** A count that is kept in its parent moves out into shards. Anything else gets a shard in its partition key. */
    private static Way wayFor(Touch touch, Mappings mappings) {
        Mapping mapping = mappings.require(touch.mapping().name());
        Stream<Attribute> added =
                touch.step() instanceof Writing writing && touch.source().index() == null
                        ? writing.add().keySet().stream().flatMap(name -> mapping.attribute(name).stream())
                        : Stream.empty();
        String key = mapping.table().keyOf(touch.source()).partition().getFirst();
        return added.flatMap(count -> count
                        .counts()
                        .flatMap(counted -> mappings.findCounted(mapping, counted))
                        .map(link -> new Way(
                                count.name(),
                                shards -> new KeepCount(
                                        link.child().name(),
                                        link.relation().name(),
                                        KeepCount.Place.PARTITION_KEY,
                                        shards)))
                        .stream())
                .findFirst()
                .orElseGet(() -> new Way(
                        Counter.amountsOf(mapping).isEmpty() ? key + " of " + mapping.name() : mapping.name(),
                        shards -> new Shard(mapping.name(), key, shards)));
    }

    /** The design with one number of shards. */
    private static final class Variant {
        private final int shards;
        private final Forecast forecast;
        private final Predicate<Touch> onShards;

        Variant(Model model, Way way, Source source, int shards) {
            Reshape step = way.step().apply(shards);
            Model reshaped = step.applyTo(model);
            String entity = step.subjectIn(reshaped);
            this.shards = shards;
            this.forecast = Forecast.of(reshaped);
            this.onShards = touch ->
                    touch.mapping().name().equals(entity) && touch.source().equals(source);
        }

        Trial trial() {
            Predicate<Touch> writes = onShards.and(touch -> touch.units().write() > 0);
            double load = forecast.loads().stream()
                    .flatMapToDouble(each -> each.keys().stream()
                            .mapToDouble(key -> each.ceiling()
                                    .loadOf(Units.sum(key.causes().stream()
                                            .filter(cause -> writes.test(cause.touch()))
                                            .map(HotKey.Cause::perSecond)))))
                    .max()
                    .orElse(0);
            Simulation simulation = Simulation.of(forecast, 0, CALLS, writes);
            return new Trial(
                    shards,
                    load,
                    simulation.shareOf(Simulation.Outcome::throttled),
                    simulation.shareOf(Simulation.Outcome::conflicts),
                    forecast.patterns().stream()
                            .filter(pattern -> !pattern.program().writes()
                                    && pattern.call().touches().stream().anyMatch(onShards))
                            .max(Comparator.comparingDouble(PatternForecast::perSecond))
                            .map(pattern -> pattern.call().own()));
        }
    }
}
