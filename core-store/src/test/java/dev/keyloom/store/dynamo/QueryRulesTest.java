package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryRulesTest {
    private final Dynamo engine = engineWith(
            new IndexSchema("Keys", false, KeySchema.of(KEY.get(0)), IndexProjection.KEYS_ONLY),
            IndexSchema.global(
                    "Multi",
                    new KeySchema(
                            List.of(KeyAttribute.string("p"), KeyAttribute.string("q")),
                            List.of(KeyAttribute.string("r"), KeyAttribute.string("s")))));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sk = :one                               |       | missed key schema element: pk
            n = :one                                |       | missed key schema element: pk
            pk = :a AND n = :one                    |       | missed key schema element: sk
            pk = :a AND sk = :one AND n = :one      |       | query conditions (3) exceeds the number of key attributes defined in the schema (2)
            pk.x = :a                               |       | cannot have conditions on nested attributes
            pk > :a                                 |       | Query key condition not supported
            pk = :one                               |       | does not match schema type
            pk = :empty                             |       | cannot contain an empty string
            pk = :a OR pk = :b                      |       | KeyConditionExpression: OR
            pk IN (:a)                              |       | KeyConditionExpression: IN
            pk = :a AND sk <> :one                  |       | KeyConditionExpression: <>
            pk = :a AND sk > :one AND sk < :ten     |       | one condition per key
            pk = :a AND begins_with(sk, :a)         |       | does not match schema type
            pk = :a                                 | Nope  | does not have the specified index: Nope
            p = :a                                  | Multi | HASH key attributes q must have equality
            p = :a AND q = :a AND s = :a            | Multi | RANGE key attributes r must have equality
            p = :a AND q = :a AND r > :a AND s = :a | Multi | condition is present on key attribute s
            """)
    void aKeyConditionIsOneRangeOfOneCollection(String text, String index, String words) {
        assertRefused(
                () -> engine.page(
                        new Query(new Source(TABLE, index), expressions().keyCondition(text))),
                words);
    }

    @Test
    void halfOfACharacterDoesNotMatchAQuestionMark() {
        engine.write(new PutItem(TABLE, key("?", 1)));

        assertRefused(
                () -> engine.page(new Query(Source.of(TABLE), Condition.equal("pk", Value.of("😀".substring(0, 1))))),
                "half of a character");
    }

    @Test
    void aFilterMayNotNameTheKeyThatIsQueried() {
        ReadOptions onSortKey = ReadOptions.DEFAULT.withFilter(expressions().filter("sk = :one"));
        engine.write(new PutItem(TABLE, key("a", 1)));

        assertRefused(() -> query(null, onSortKey), "Primary key attribute: sk");
        assertThat(query("Keys", onSortKey).items()).hasSize(1);
    }

    @Test
    void aGlobalIndexOffersOnlyWhatItProjectsAndNoConsistency() {
        assertRefused(
                () -> query("Keys", ReadOptions.DEFAULT.withConsistent(true)), "Consistent reads are not supported");
        assertRefused(
                () -> query("Keys", ReadOptions.DEFAULT.withSelect(Select.ALL_ATTRIBUTES)),
                "projection type is not ALL");
        assertRefused(
                () -> query(
                        "Keys", ReadOptions.DEFAULT.withProjection(expressions().projection("n"))),
                "does not project [n]");
        assertRefused(
                () -> query("Keys", ReadOptions.DEFAULT.withFilter(expressions().filter("n = :one"))),
                "filter attributes: [n]");
    }

    private Page query(String index, ReadOptions options) {
        return engine.page(new Query(new Source(TABLE, index), Condition.equal("pk", Value.of("a")), false, options));
    }
}
