package dev.keyloom.store.benchmark;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Reads as an application makes them: each builds its request, and takes one attribute from each item. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class EngineReads {
    private final String[] customers =
            IntStream.range(0, Orders.CUSTOMERS).mapToObj(Orders::customer).toArray(String[]::new);
    private final String[] orders =
            IntStream.range(0, Orders.PER_CUSTOMER).mapToObj(Orders::order).toArray(String[]::new);
    private final SplittableRandom random = new SplittableRandom(1);
    private Dynamo engine;

    @Setup
    public void load(Medium medium) {
        engine = medium.openEngine();
        Orders.load(
                engine,
                Orders.SCHEMA,
                IntStream.range(0, Orders.ITEMS).mapToObj(Orders::item).toList());
        System.gc();
    }

    @TearDown
    public void close() {
        engine.close();
    }

    @Benchmark
    public Value get() {
        Item key = Item.of("PK", Value.of(any(customers)), "SK", Value.of(any(orders)));
        return engine.get(new Get("Orders", key)).item().get("status");
    }

    @Benchmark
    public void query(Blackhole sink) {
        var expressions =
                new Expressions(Map.of(), Map.of(":customer", Value.of(any(customers)), ":kind", Value.of("ORDER#")));
        Condition key = expressions.keyCondition("PK = :customer AND begins_with(SK, :kind)");
        expressions.requireAllUsed();
        for (Item item : engine.page(new Query(Source.of("Orders"), key)).items()) {
            sink.consume(item.get("status"));
        }
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void scan(Blackhole sink) {
        Item lastKey = null;
        do {
            Page page = engine.page(new Scan(Source.of("Orders")).with(ReadOptions.DEFAULT.withStartAfter(lastKey)));
            page.items().forEach(item -> sink.consume(item.get("status")));
            lastKey = page.lastKey();
        } while (lastKey != null);
    }

    private String any(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
