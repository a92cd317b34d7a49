package dev.keyloom.store.benchmark;

import dev.keyloom.store.cosmos.Cosmos;
import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.request.QueryPage;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.type.ByteArrayDataType;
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

/** Cosmos DB reads in a small and a large container, beside the same bytes in a plain MVStore map. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
public class DocumentReads {
    private static final int PER_CUSTOMER = 20;
    private static final QueryRequest ORDERS =
            new QueryRequest("orders", "SELECT * FROM c WHERE c.customerId = @customer AND c.total >= 0");

    @Param({"10000", "1000000"})
    public int documents;

    private final SplittableRandom random = new SplittableRandom(1);
    private final String[] ids =
            IntStream.range(0, PER_CUSTOMER).mapToObj(Orders::order).toArray(String[]::new);
    private String[] customers;

    @Setup
    public void name() {
        customers = IntStream.range(0, documents / PER_CUSTOMER)
                .mapToObj(Orders::customer)
                .toArray(String[]::new);
    }

    @State(Scope.Benchmark)
    public static class Engine {
        private Cosmos cosmos;

        @Setup
        public void load(DocumentReads data, Medium medium) {
            cosmos = medium.openCosmos();
            cosmos.createContainer(Container.of("orders", "/customerId"));
            cosmos.load("orders", () -> data.all().iterator(), (_, refusal) -> {
                throw refusal;
            });
            System.gc();
        }

        @TearDown
        public void close() {
            cosmos.close();
        }
    }

    @State(Scope.Benchmark)
    public static class Bare {
        private MVMap<byte[], byte[]> map;
        private byte[][] customers;
        private byte[][] ids;

        @Setup
        public void load(DocumentReads data, Medium medium) {
            map = medium.openBareStore()
                    .openMap(
                            "orders",
                            new MVMap.Builder<byte[], byte[]>()
                                    .keyType(ByteArrayDataType.INSTANCE)
                                    .valueType(ByteArrayDataType.INSTANCE));
            Container container = Container.of("orders", "/customerId");
            data.all()
                    .forEach(body -> map.put(
                            container.keyOf(body).bytes(),
                            Document.of(body, 1, 1, Instant.EPOCH).stored()));
            map.getStore().commit();
            customers = Stream.of(data.customers)
                    .map(text -> PartitionKey.of(text).bytes())
                    .toArray(byte[][]::new);
            ids = Stream.of(data.ids).map(text -> PartitionKey.of(text).bytes()).toArray(byte[][]::new);
            System.gc();
        }

        @TearDown
        public void close() {
            map.getStore().close();
        }
    }

    @Benchmark
    public int pointRead(Engine engine) {
        return engine.cosmos
                .read("orders", new DocumentKey(PartitionKey.of(any(customers)), any(ids)))
                .document()
                .size();
    }

    @Benchmark
    public byte bareRead(Bare bare) {
        byte[] customer = any(bare.customers);
        byte[] id = any(bare.ids);
        return bare.map
                .get(ByteBuffer.allocate(customer.length + id.length)
                        .put(customer)
                        .put(id)
                        .array())[0];
    }

    @Benchmark
    public QueryPage queryInPartition(Engine engine) {
        return engine.cosmos.query(ORDERS.withParameters(Map.of("@customer", JsonValue.of(any(customers)))));
    }

    private Stream<JsonObject> all() {
        return IntStream.range(0, documents)
                .mapToObj(number -> JsonObject.parse(
                        "{\"id\":\"%s\",\"customerId\":\"%s\",\"status\":\"shipped\",\"total\":%d,\"note\":\"%s\"}"
                                .formatted(
                                        ids[number % PER_CUSTOMER],
                                        customers[number / PER_CUSTOMER],
                                        number % 977,
                                        "n".repeat(200))));
    }

    private <T> T any(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
