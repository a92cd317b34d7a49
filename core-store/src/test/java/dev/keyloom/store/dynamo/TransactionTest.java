package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.request.TransactionCanceledException.Reason;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Write.ConditionCheck;
import dev.keyloom.store.dynamo.request.Write.DeleteItem;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.request.Write.UpdateItem;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionTest {
    private static final Write PUT = new PutItem(TABLE, key("a", 0));

    private final Dynamo engine = engineWith(IndexSchema.global("ByTag", KeySchema.of(KeyAttribute.string("tag"))));

    @Test
    void oneKeyInTwoTablesIsTwoItems() {
        engine.createTable(new TableSchema("Others", KEY));
        engine.transactWrite(List.of(PUT, new PutItem("Others", key("a", 0))));

        assertThat(engine.transactGet(List.of(
                                new Get("Others", key("a", 0)),
                                new Get(TABLE, key("a", 1)),
                                new Get(TABLE, key("a", 0))))
                        .found())
                .extracting(Found::item)
                .containsExactly(key("a", 0), null, key("a", 0));
    }

    @Test
    void aCancellationGivesOneReasonForEachActionAndAppliesNone() {
        engine.write(new PutItem(TABLE, key("a", 1)));
        var cancelled = cancellationOf(() -> engine.transactWrite(List.of(
                PUT,
                new ConditionCheck(TABLE, key("a", 1), expressions().condition("n = :one")),
                new UpdateItem(TABLE, key("a", 2), expressions().update("SET n = n + :one"), Condition.always()))));

        assertThat(cancelled).hasMessageEndingWith("specific reasons [None, ConditionalCheckFailed, ValidationError]");
        assertThat(cancelled.reasons())
                .startsWith(
                        new Reason("None", null, null),
                        new Reason("ConditionalCheckFailed", "The conditional request failed", key("a", 1)));
        assertThat(engine.page(new Scan(Source.of(TABLE))).items()).containsExactly(key("a", 1));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'pk': 1, 'sk': 1}             | Type mismatch for key pk
            {'pk': 'a', 'sk': [1]}         | Type mismatch for key sk
            {'pk': 'a', 'sk': 1, 'tag': 1} | Type mismatch for Index Key tag
            """)
    void aKeyOfTheWrongTypeIsACancellationReason(String json, String words) {
        var mismatch = new Reason("ValidationError", "The provided key element does not match the schema", null);

        assertThat(cancellationOf(() -> engine.transactWrite(List.of(PUT, new PutItem(TABLE, item(json)))))
                        .reasons()
                        .getLast()
                        .message())
                .contains(words);
        assertThat(cancellationOf(() -> engine.transactWrite(List.of(new DeleteItem(TABLE, item(json)), PUT)))
                        .reasons())
                .containsExactly(mismatch, Reason.NONE);
        assertThat(cancellationOf(() ->
                                engine.transactGet(List.of(new Get(TABLE, key("a", 0)), new Get(TABLE, item(json)))))
                        .reasons())
                .containsExactly(Reason.NONE, mismatch);
    }

    @Test
    void whatTheRequestAloneShowsIsAPlainRefusal() {
        assertRefused(() -> engine.transactWrite(List.of()), "greater than or equal to 1");
        assertRefused(() -> engine.transactWrite(puts(101, 100)), "less than or equal to 100");
        assertRefused(
                () -> engine.transactWrite(List.of(PUT, new DeleteItem(TABLE, key("a", 0)))),
                "multiple operations on one item");
        assertRefused(() -> engine.transactWrite(puts(1, 409_601)), "Item size has exceeded");
        assertRefused(() -> engine.transactWrite(puts(11, 400_000)), "4 MB");
        assertRefused(() -> engine.transactWrite(List.of(new PutItem(TABLE, key("", 1)))), "empty string");
        assertThat(engine.page(new Scan(Source.of(TABLE))).items()).isEmpty();
    }

    @Test
    void aTransactionMayReachItsLimits() {
        assertThat(engine.transactWrite(puts(100, 41_943)).written()).hasSize(100);
    }

    private static TransactionCanceledException cancellationOf(Runnable transaction) {
        return catchThrowableOfType(TransactionCanceledException.class, transaction::run);
    }

    private static List<Write> puts(int count, int bytes) {
        return IntStream.range(0, count)
                .<Write>mapToObj(sk -> new PutItem(TABLE, sized(key("a", sk), bytes)))
                .toList();
    }
}
