package dev.keyloom.store.benchmark;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One bulk load of shuffled items into a table with a global index, at two sizes to show how it grows. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class Loading {
    @Param({"250000", "1000000"})
    public int size;

    private List<Item> items;
    private Dynamo engine;

    @Setup
    public void prepare(Medium medium) {
        items = new ArrayList<>(IntStream.range(0, size).mapToObj(Orders::item).toList());
        Collections.shuffle(items, new Random(1));
        engine = medium.openEngine();
    }

    @TearDown
    public void close() {
        engine.close();
    }

    @Benchmark
    public void load() {
        var byProduct = IndexSchema.global("ByProduct", KeySchema.of(KeyAttribute.string("product")));
        Orders.load(engine, Orders.SCHEMA.withIndexes(List.of(byProduct)), items);
    }
}
