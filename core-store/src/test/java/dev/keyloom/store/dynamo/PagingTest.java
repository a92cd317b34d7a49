package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Value;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
    private static final Query QUERY = new Query(Source.of(TABLE), Condition.equal("pk", Value.of("a")));

    private final Dynamo engine = engineWith(IndexSchema.global("ByTag", KeySchema.of(KeyAttribute.string("tag"))));

    @Test
    void theLimitCountsItemsReadSoAPageCanBeEmpty() {
        fill(3, 100);
        Page page = engine.page(QUERY.with(ReadOptions.DEFAULT
                .withLimit(2)
                .withFilter(expressions().filter("n = :one"))
                .withTracesKeys(true)));

        assertThat(page.items()).isEmpty();
        assertThat(page.lastKey()).isEqualTo(key("a", 1));
        assertThat(page.trace().visits())
                .containsExactly(
                        new Trace.Visit(TABLE, key("a", 0), false), new Trace.Visit(TABLE, key("a", 1), false));
    }

    @Test
    void theItemThatCrossesOneMegabyteEndsThePage() {
        fill(5, 300_000);

        assertThat(engine.page(QUERY).lastKey()).isEqualTo(key("a", 3));
    }

    @Test
    void countingReturnsNoItems() {
        fill(3, 100);
        Page page = engine.page(QUERY.with(ReadOptions.DEFAULT.withSelect(Select.COUNT)));

        assertThat(page.items()).isEmpty();
        assertThat(page.trace().returned()).isEqualTo(3);
    }

    @Test
    void theLastKeyOfAnIndexHoldsBothKeys() {
        fill(1, 100);

        assertThat(engine.page(new Scan(new Source(TABLE, "ByTag")).with(ReadOptions.DEFAULT.withLimit(1)))
                        .lastKey())
                .isEqualTo(item("{'pk': 'a', 'sk': 0, 'tag': 't'}"));
    }

    @Test
    void aStartKeyNeedNotExistButMustFitTheQuery() {
        fill(3, 100);

        assertThat(startingAfter("{'pk': 'a', 'sk': 0.5}").items()).hasSize(2);
        assertRefused(() -> startingAfter("{'pk': 'b', 'sk': 0}"), "outside query boundaries");
        assertRefused(() -> startingAfter("{'pk': 'a'}"), "The provided starting key is invalid");
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 4097, 10_000})
    void moreSegmentsThanBucketsStillShareOutEachItemOnce(int total) {
        IntStream.range(0, 50).forEach(i -> engine.write(new PutItem(TABLE, key("p" + i, 0))));

        assertThat(IntStream.range(0, total)
                        .map(segment -> engine.page(new Scan(Source.of(TABLE), segment, total, ReadOptions.DEFAULT))
                                .trace()
                                .read())
                        .sum())
                .isEqualTo(50);
    }

    @Test
    void limitsAndSegmentsHaveBounds() {
        assertRefused(() -> ReadOptions.DEFAULT.withLimit(0), "greater than or equal to 1");
        assertRefused(
                () -> new Scan(Source.of(TABLE), 5, 5, ReadOptions.DEFAULT),
                "Segment: 5 is not less than TotalSegments: 5");
        assertRefused(() -> new Scan(Source.of(TABLE), 0, 1_000_001, ReadOptions.DEFAULT), "totalSegments");
    }

    private Page startingAfter(String key) {
        return engine.page(QUERY.with(ReadOptions.DEFAULT.withStartAfter(item(key))));
    }

    private void fill(int count, int bytes) {
        IntStream.range(0, count)
                .forEach(sk ->
                        engine.write(new PutItem(TABLE, sized(key("a", sk).with("tag", Value.of("t")), bytes))));
    }
}
