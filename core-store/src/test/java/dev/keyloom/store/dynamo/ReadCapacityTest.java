package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadCapacityTest {
    private static final ReadOptions STRONG = ReadOptions.DEFAULT.withConsistent(true);

    private final Dynamo engine = engineWith(
            new IndexSchema(
                    "Local", true, KeySchema.of(KEY.get(0), KeyAttribute.string("tag")), IndexProjection.KEYS_ONLY),
            new IndexSchema("Global", false, KeySchema.of(KeyAttribute.string("tag")), IndexProjection.KEYS_ONLY));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            4096  | 1 | 0.5
            4097  | 2 | 1
            10240 | 3 | 1.5
            """)
    void aGetPaysForTheWholeItemWhateverItsProjection(int bytes, double strong, double eventual) {
        fill(1, bytes);
        Projection narrow = expressions().projection("sk");

        assertThat(engine.get(new Get(TABLE, key("a", 0), narrow, true))
                        .trace()
                        .cost()
                        .rcu())
                .isEqualTo(strong);
        assertThat(engine.get(new Get(TABLE, key("a", 0), narrow, false))
                        .trace()
                        .cost()
                        .rcu())
                .isEqualTo(eventual);
    }

    @Test
    void findingNothingCostsTheMinimum() {
        assertThat(engine.get(new Get(TABLE, key("a", 0))).trace().cost().rcu()).isEqualTo(0.5);
        assertThat(query(null, STRONG).rcu()).isEqualTo(1);
    }

    @Test
    void batchesAndTransactionsRoundEachItemAndEachMiss() {
        fill(2, 4500);
        List<Get> gets = IntStream.range(0, 3)
                .mapToObj(sk -> new Get(TABLE, key("a", sk)))
                .toList();

        assertThat(engine.batchGet(gets).trace().cost().rcu()).isEqualTo(1 + 1 + 0.5);
        assertThat(engine.transactGet(gets).trace().cost().rcu()).isEqualTo(4 + 4 + 2);
    }

    @Test
    void aPageRoundsOnceBeforeFilterProjectionAndCount() {
        fill(10, 4178);

        assertThat(Stream.of(
                        STRONG,
                        STRONG.withSelect(Select.COUNT),
                        STRONG.withProjection(expressions().projection("sk")),
                        STRONG.withFilter(expressions().filter("n = :one"))))
                .allSatisfy(options -> assertThat(query(null, options).rcu()).isEqualTo(11));
        assertThat(engine.page(new Scan(Source.of(TABLE))).trace().cost().rcu()).isEqualTo(5.5);
    }

    @Test
    void anIndexIsChargedForItsEntriesAndALocalOneForEachFetch() {
        fill(3, 4500);

        assertThat(engine.page(new Scan(new Source(TABLE, "Global")))
                        .trace()
                        .cost()
                        .charges())
                .containsExactly(new Cost.Charge(TABLE, "Global", 0.5, 0));
        assertThat(query("Local", STRONG).rcu()).isEqualTo(1);
        assertThat(query("Local", STRONG.withProjection(expressions().projection("body")))
                        .charges())
                .containsExactly(new Cost.Charge(TABLE, "Local", 1, 0), new Cost.Charge(TABLE, null, 6, 0));
    }

    private void fill(int count, int bytes) {
        IntStream.range(0, count)
                .forEach(sk ->
                        engine.write(new PutItem(TABLE, sized(key("a", sk).with("tag", Value.of("t")), bytes))));
    }

    private Cost query(String index, ReadOptions options) {
        return engine.page(new Query(new Source(TABLE, index), Condition.equal("pk", Value.of("a")), false, options))
                .trace()
                .cost();
    }
}
