package dev.keyloom.forecast.experiment;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.pattern.Failure;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.run.reshape.Layouts;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Threads that raise one counter at the same time, on the real engine. */
public record Race(Target target, int writers, int incrementsEach, long start) {
    public static final String KIND = "Run on the real engine, by concurrent threads";

    /** What a network would put between a read and the write that follows it. */
    private static final Duration ROUND_TRIP = Duration.ofNanos(200_000);

    private static final String COUNTER = "Counter";
    private static final String TOTAL = "total";
    private static final String VERSION = "version";
    private static final Item KEY = Item.of("name", Value.of("c"));

    public enum Way {
        READ_ADD_SAVE("Read, add, save", "update Counter set total = :total"),
        ATOMIC_ADD("Atomic add", "update Counter add total = 1"),
        VERSION_CHECK("Version check", "update Counter where version = :version set total = :total add version = 1");

        private final String label;
        private final String write;

        Way(String label, String write) {
            this.label = label;
            this.write = write;
        }

        public String label() {
            return label;
        }
    }

    /** Where the counter ended, and how many writes were refused and tried again. */
    public record Result(Way way, long expected, long total, long retries) {
        public long lost() {
            return expected - total;
        }
    }

    public static Race usual(Target target) {
        return new Race(target, 8, 100, 0);
    }

    /** The smallest race, with no luck in it: each of two writers has read a counter at 7 before either saves. */
    public static List<Result> ofTwoWhoBothRead(Target target) {
        var race = new Race(target, 2, 1, 7);
        var bothHaveRead = new Phaser(race.writers());
        return Stream.of(Way.values())
                .map(way -> race.run(way, bothHaveRead::arriveAndAwaitAdvance))
                .toList();
    }

    public List<Result> run() {
        return Stream.of(Way.values())
                .map(way -> run(way, () -> LockSupport.parkNanos(ROUND_TRIP.toNanos())))
                .toList();
    }

    /** Each writer does something between its first read for an increment and the write. */
    private Result run(Way way, Runnable between) {
        Model model = model();
        try (Sandbox sandbox = Sandbox.inMemory(target, InstantSource.fixed(Sample.NOW));
                var threads = Executors.newFixedThreadPool(writers)) {
            sandbox.rebuild(Sample.of(model));
            Sample live = sandbox.seenBy(model);
            Program read = compile("read Counter where name = :name", live);
            Program write = compile(way.write, live);
            List<CompletableFuture<Long>> all = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> {
                                var scratch = new Scratch(live);
                                return LongStream.range(0, incrementsEach)
                                        .map(_ -> increment(way, scratch, read, write, between))
                                        .sum();
                            },
                            threads))
                    .limit(writers)
                    .toList();
            long retries = all.stream().mapToLong(CompletableFuture::join).sum();
            return new Result(
                    way,
                    start + (long) writers * incrementsEach,
                    numberIn(new Scratch(live).run(read, KEY), TOTAL),
                    retries);
        }
    }

    /** Gives how often it had to try again. */
    private static long increment(Way way, Scratch scratch, Program read, Program write, Runnable between) {
        for (long retries = 0; ; retries++) {
            Item given = KEY;
            if (way != Way.ATOMIC_ADD) {
                PatternRun seen = scratch.run(read, KEY);
                given = KEY.with(TOTAL, Value.of(numberIn(seen, TOTAL) + 1))
                        .with(VERSION, Value.of(numberIn(seen, VERSION)));
            }
            if (retries == 0) {
                between.run();
            }
            Optional<Failure> failure = scratch.run(write, given).failure();
            if (failure.isEmpty()) {
                return retries;
            }
            if (!failure.get().isAnswer()) {
                throw new IllegalStateException(failure.get().message());
            }
        }
    }

    private Model model() {
        Entity counter = Entity.named(COUNTER, "")
                .withIdentity(KEY.names().stream().toList())
                .withAttributes(List.of(
                        Attribute.named("name"),
                        Attribute.of(TOTAL, AttributeType.NUMBER),
                        Attribute.of(VERSION, AttributeType.NUMBER)))
                .withItems(List.of(KEY.with(TOTAL, Value.of(start)).with(VERSION, Value.of(1))));
        return Layouts.inOwnTable(
                new Model("Race", List.of()).withTarget(target).withEntities(List.of(counter)), COUNTER);
    }

    private static Program compile(String intent, Sample sample) {
        return Program.of(
                AccessPattern.named(intent).withIntent(Optional.of(IntentText.parse(intent))), sample.mappings());
    }

    private static long numberIn(PatternRun run, String attribute) {
        return ((NumberValue) requireNonNull(run.items().getFirst().get(attribute)))
                .number()
                .longValue();
    }
}
