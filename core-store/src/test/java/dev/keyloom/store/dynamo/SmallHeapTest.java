package dev.keyloom.store.dynamo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.Programs;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work on a file of many times the heap, in a process of its own. */
@Tag("slow")
class SmallHeapTest {
    private static final String TABLE = "Things";
    private static final int ITEMS = 300_000;
    private static final int SCATTERED = 7000;
    private static final int COLOURS = 1000;
    private static final IndexSchema BY_COLOUR =
            IndexSchema.global("ByColour", KeySchema.of(KeyAttribute.string("colour")));
    private static final IndexSchema BY_NUMBER =
            IndexSchema.global("ByNumber", KeySchema.of(new KeyAttribute("sk", ValueType.N)));

    static void main(String[] arguments) {
        try (Dynamo engine = Dynamo.open(Path.of(arguments[1]), InstantSource.system())) {
            engine.createTable(new TableSchema(TABLE, Fixtures.KEY, BY_COLOUR));
            if (arguments[0].equals("load")) {
                load(engine);
            } else {
                rewrite(engine, Path.of(arguments[1]));
            }
        }
    }

    @Test
    void aLoadAndABackfillNeedNotFitInMemory(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("large.store");
        assertThat(run("load", file)).containsExactly("refused " + Fixtures.key("p5", 5));
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            assertThat(engine.catalog().extentsOf(TABLE).values())
                    .hasSize(3)
                    .allMatch(extent -> extent.items() == ITEMS + SCATTERED);
            assertThat(engine.page(new Query(new Source(TABLE, "ByColour"), Condition.equal("colour", Value.of("c7"))))
                            .items())
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ITEMS / COLOURS)
                            .mapToObj(i -> item(i * COLOURS + 7, 0))
                            .toList());
            assertThat(engine.page(new Query(new Source(TABLE, "ByNumber"), Condition.equal("sk", Value.of(299_999))))
                            .items())
                    .containsExactly(item(299_999, 0));
        }
        assertThat(folder.toFile().list()).containsExactly("large.store");
    }

    @Test
    void rewritingTheSameItemsLetsTheFileLevelOff(@TempDir Path folder) throws Exception {
        List<Long> sizes = run("rewrite", folder.resolve("busy.store")).stream()
                .map(Long::valueOf)
                .toList();
        assertThat(Collections.max(sizes.subList(30, 60))).isLessThan(Collections.max(sizes.subList(0, 30)) * 3 / 2);
    }

    private static void load(Dynamo engine) {
        engine.write(new Write.PutItem(TABLE, item(5, 0)));
        // 7919 is prime, so this visits every number once, out of order.
        Iterable<Item> items = () -> LongStream.range(0, ITEMS)
                .mapToObj(i -> item((int) (i * 7919 % ITEMS), 0))
                .iterator();
        engine.load(TABLE, items, (item, _) -> System.out.println("refused " + item.only(List.of("pk", "sk"))));
        // These are few, but each lands on a page of its own.
        engine.load(
                TABLE,
                IntStream.range(ITEMS, ITEMS + SCATTERED)
                        .mapToObj(i -> Fixtures.key("p" + i * 7 % 50_000, i).with("colour", Value.of("none")))
                        .toList(),
                (_, refusal) -> {
                    throw refusal;
                });
        engine.updateTable(new TableSchema(TABLE, Fixtures.KEY, BY_COLOUR, BY_NUMBER));
    }

    /** Half of the writes go to a few items, so that old parts of the file stay partly alive. */
    private static void rewrite(Dynamo engine, Path file) {
        var random = new Random(4);
        for (int round = 0; round < 60; round++) {
            for (int i = 0; i < 3000; i++) {
                engine.write(new Write.PutItem(TABLE, item(random.nextInt(i % 2 == 0 ? 100 : 8000), round)));
            }
            System.out.println(file.toFile().length());
        }
    }

    private static Item item(int number, int version) {
        return Fixtures.key("p" + number % 50_000, number)
                .with("colour", Value.of("c" + number % COLOURS))
                .with("text", Value.of("x".repeat(280) + version));
    }

    private static List<String> run(String job, Path file) throws Exception {
        Process process = Programs.start(SmallHeapTest.class, "96m", job, file);
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as("the status, after %s", lines).isZero();
        return lines;
    }
}
