package dev.keyloom.store.benchmark;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;

/**
 * Loads shuffled items into a table with a global index, on file. Up to a million, it compares that with bare MVStore
 * taking the same entries already in order; beyond, it makes the items as it goes and then times queries.
 */
public final class Loading {
    private static final int MOST_HELD = 1_000_000;
    private static final int ROUNDS = 3;
    private static final int QUERIES = 20_000;
    private static final IndexSchema BY_PRODUCT =
            IndexSchema.global("ByProduct", KeySchema.of(KeyAttribute.string("product")));
    private static final TableSchema SCHEMA = Orders.SCHEMA.withIndexes(List.of(BY_PRODUCT));

    private Loading() {}

    public static void main(String[] arguments) throws IOException {
        int size = Integer.parseInt(arguments[0]);
        // A prime stride visits every number once, out of order.
        Iterable<Item> items = () -> LongStream.range(0, size)
                .mapToObj(i -> Orders.item((int) (i * 1_000_003 % size)))
                .iterator();
        Path file = Files.createTempFile("keyloom-benchmark", ".store");
        try {
            if (size <= MOST_HELD) {
                compare(StreamSupport.stream(items.spliterator(), false).toList(), file);
            } else {
                System.out.printf("load %.1f s, %d MB%n", seconds(() -> load(items, file)), Files.size(file) >> 20);
                query(size, file);
            }
        } finally {
            Files.delete(file);
        }
    }

    private static void compare(List<Item> items, Path file) throws IOException {
        var table = new TableLayout(SCHEMA);
        List<Entry> own = items.stream()
                .map(item -> new Entry(table.admit(item), item.stored()))
                .toList();
        List<Entry> indexed = own.stream()
                .flatMap(entry -> table.index("ByProduct").entriesOf(entry.key(), entry.value()).stream())
                .toList();
        List<List<Entry>> sorted = Stream.of(own, indexed)
                .map(entries -> entries.stream()
                        .sorted(Comparator.comparing(Entry::key, Arrays::compareUnsigned))
                        .toList())
                .toList();
        for (int round = 0; round < ROUNDS; round++) {
            Files.write(file, new byte[0]);
            double engine = seconds(() -> load(items, file));
            Files.write(file, new byte[0]);
            double bare = seconds(() -> loadBare(sorted, file));
            System.out.printf("engine %.2f s, bare %.2f s, ratio %.2f%n", engine, bare, engine / bare);
        }
    }

    private static void load(Iterable<Item> items, Path file) {
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            Orders.load(engine, SCHEMA, items);
        }
    }

    /** MVStore at its quickest: in key order, with a commit for every 10,000 entries and one sync at the end. */
    private static void loadBare(List<List<Entry>> maps, Path file) {
        try (MVStore store = new MVStore.Builder()
                .fileName(file.toString())
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .open()) {
            for (List<Entry> entries : maps) {
                MVMap<byte[], byte[]> map = store.openMap(
                        "map" + store.getMapNames().size(),
                        new MVMap.Builder<byte[], byte[]>()
                                .keyType(ByteArrayDataType.INSTANCE)
                                .valueType(ByteArrayDataType.INSTANCE));
                for (int i = 0; i < entries.size(); i++) {
                    map.put(entries.get(i).key(), entries.get(i).value());
                    if (i % 10_000 == 0) {
                        store.commit();
                    }
                }
            }
            store.commit();
            store.sync();
        }
    }

    private static void query(int size, Path file) {
        var random = new Random(1);
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            time(
                    "table",
                    engine,
                    () -> new Query(
                            Source.of("Orders"),
                            Condition.equal(
                                    "PK", Value.of(Orders.customer(random.nextInt(size / Orders.PER_CUSTOMER))))));
            time(
                    "index",
                    engine,
                    () -> new Query(
                            new Source("Orders", "ByProduct"),
                            Condition.equal(
                                    "product", Orders.item(random.nextInt(size)).get("product"))));
        }
    }

    private static void time(String what, Dynamo engine, Supplier<Query> queries) {
        var items = new LongAdder();
        double taken = seconds(() -> Stream.generate(queries)
                .limit(QUERIES)
                .forEach(query -> items.add(engine.page(query).items().size())));
        System.out.printf("query of the %s: %.0f us, %d items%n", what, taken * 1e6 / QUERIES, items.sum() / QUERIES);
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
