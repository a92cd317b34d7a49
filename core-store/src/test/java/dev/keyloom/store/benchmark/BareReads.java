package dev.keyloom.store.benchmark;

import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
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

/** The floor under {@link EngineReads}: the same key and value bytes in a plain MVStore map, one byte read of each. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class BareReads {
    private final byte[][] customers = new byte[Orders.CUSTOMERS][];
    private final byte[][] orders = new byte[Orders.PER_CUSTOMER][];
    private final SplittableRandom random = new SplittableRandom(1);
    private MVStore store;
    private MVMap<byte[], byte[]> map;

    @Setup
    public void load(Medium medium) {
        store = medium.openBareStore();
        map = store.openMap(
                "orders",
                new MVMap.Builder<byte[], byte[]>()
                        .keyType(ByteArrayDataType.INSTANCE)
                        .valueType(ByteArrayDataType.INSTANCE));
        var layout = new TableLayout(Orders.SCHEMA);
        for (int number = 0; number < Orders.ITEMS; number++) {
            Item item = Orders.item(number);
            byte[] key = layout.storedKeyOf(item);
            map.put(key, item.stored());
            int split = layout.partitioning().partitionLength(key);
            customers[number / Orders.PER_CUSTOMER] = Arrays.copyOf(key, split);
            orders[number % Orders.PER_CUSTOMER] = Arrays.copyOfRange(key, split, key.length);
        }
        store.commit();
        System.gc();
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    public byte get() {
        byte[] customer = any(customers);
        byte[] order = any(orders);
        byte[] key = Arrays.copyOf(customer, customer.length + order.length);
        System.arraycopy(order, 0, key, customer.length, order.length);
        return map.get(key)[0];
    }

    @Benchmark
    public void query(Blackhole sink) {
        var cursor = map.cursor(any(customers));
        for (int i = 0; i < Orders.PER_CUSTOMER; i++) {
            sink.consume(cursor.next());
            sink.consume(cursor.getValue()[0]);
        }
    }

    private byte[] any(byte[][] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
