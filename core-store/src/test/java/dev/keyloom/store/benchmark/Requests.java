package dev.keyloom.store.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.api.DynamoApi;
import dev.keyloom.store.dynamo.api.Reply;
import java.util.List;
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

/** Whole requests, from JSON to JSON, without a socket. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class Requests {
    private static final int CUSTOMERS = 4000;
    private static final String KEY = "'Key': {'PK': {'S': '%s'}, 'SK': {'S': 'ORDER#1007'}}";

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<byte[]> gets = bodies(KEY);
    private final List<byte[]> queries =
            bodies("'KeyConditionExpression': 'PK = :c', 'ExpressionAttributeValues': {':c': {'S': '%s'}}");
    private final List<byte[]> updates =
            bodies(KEY + ", 'UpdateExpression': 'ADD hits :n', 'ExpressionAttributeValues': {':n': {'N': '1'}}");
    private final List<byte[]> statements = bodies(
            "'Statement': 'SELECT * FROM Orders WHERE PK = ? AND SK = ?', 'Parameters': [{'S': '%s'}, {'S': 'ORDER#1007'}]");
    private Dynamo engine;
    private DynamoApi api;

    @Setup
    public void load(Medium medium) {
        engine = medium.openEngine();
        Orders.load(
                engine,
                Orders.SCHEMA,
                IntStream.range(0, CUSTOMERS * Orders.PER_CUSTOMER)
                        .mapToObj(Orders::item)
                        .toList());
        api = new DynamoApi(engine);
    }

    @TearDown
    public void close() {
        engine.close();
    }

    @Benchmark
    public Reply getItem() {
        return call("DynamoDB_20120810.GetItem", gets);
    }

    @Benchmark
    public Reply query25() {
        return call("DynamoDB_20120810.Query", queries);
    }

    @Benchmark
    public Reply updateItem() {
        return call("DynamoDB_20120810.UpdateItem", updates);
    }

    @Benchmark
    public Reply statement() {
        return call("DynamoDB_20120810.ExecuteStatement", statements);
    }

    private Reply call(String target, List<byte[]> bodies) {
        Reply reply = api.call(target, bodies.get(random.nextInt(CUSTOMERS)));
        if (reply.refusal() != null) {
            throw reply.refusal();
        }
        return reply;
    }

    private static List<byte[]> bodies(String members) {
        return IntStream.range(0, CUSTOMERS)
                .mapToObj(customer -> ("{'TableName': 'Orders', " + members.formatted(Orders.customer(customer)) + "}")
                        .replace('\'', '"')
                        .getBytes(UTF_8))
                .toList();
    }
}
