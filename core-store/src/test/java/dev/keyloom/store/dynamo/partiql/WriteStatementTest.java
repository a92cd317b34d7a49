package dev.keyloom.store.dynamo.partiql;

import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteStatementTest {
    private final Statements statements = new Statements();

    @Test
    void anInsertStoresEveryKindOfLiteralAndNeverReplaces() {
        String insert =
                "INSERT INTO Things VALUE {'pk': 'it''s', 'sk': -1e1, 'l': [TRUE, NULL, {}], 's': <<1, 2>>, 'b': ?}";
        var binary = new BinaryValue(new byte[] {0});
        statements.write(insert, binary);

        assertThat(statements.engine().get(new Get(TABLE, key("it's", -10))).item())
                .isEqualTo(item("{'sk': -10, 'l': [true, null, {}]}")
                        .with("pk", Value.of("it's"))
                        .with("s", SetValue.of(List.of(Value.of(1), Value.of(2))))
                        .with("b", binary));
        assertThatThrownBy(() -> statements.write(insert, binary))
                .hasFieldOrPropertyWithValue("type", ErrorType.DUPLICATE_ITEM);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET n = n + 5 - 1               | MODIFIED NEW | {'n': 14}
            SET n = 1 SET x = n             | MODIFIED NEW | {'n': 1, 'x': 10}
            SET n = 1, x = 2                | MODIFIED OLD | {'n': 10}
            SET m.k = list_append(m.k, [9]) | MODIFIED NEW | {'m': {'k': [7, 8, 9]}}
            REMOVE m, tag                   | ALL NEW      | {'pk': 'a', 'sk': 1, 'n': 10}
            """)
    void anUpdateReturnsWhatItIsAskedFor(String change, String returning, String expected) {
        assertThat(statements.write(
                        "UPDATE Things %s WHERE pk = 'a' AND sk = 1 RETURNING %s *".formatted(change, returning)))
                .isEqualTo(item(expected));
    }

    @Test
    void setsGainAndLoseMembers() {
        String update = "UPDATE Things SET s = %s WHERE pk = 'a' AND sk = 1 RETURNING ALL NEW *";
        statements.write(update.formatted("set_add(s, <<'x', 'y'>>)"));

        assertThat(statements.write(update.formatted("set_delete(s, <<'x'>>)")).get("s"))
                .isEqualTo(SetValue.of(List.of(Value.of("y"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE Things SET n = 1 WHERE pk = 'z' AND sk = 1",
                "UPDATE Things SET n = 1 WHERE pk = 'a' AND sk = 1 AND n = 99",
                "DELETE FROM Things WHERE pk = 'a' AND sk = 1 AND n = 99"
            })
    void anUpdateNeverInsertsAndFurtherTermsAreACondition(String statement) {
        assertThatThrownBy(() -> statements.write(statement)).isInstanceOf(ConditionFailedException.class);
    }

    @Test
    void deletingAMissingItemSucceeds() {
        String delete = "DELETE FROM Things WHERE pk = 'b' AND sk = 1 AND n = 10 RETURNING ALL OLD *";

        assertThat(statements.write(delete)).isEqualTo(item("{'pk': 'b', 'sk': 1, 'n': 10}"));
        assertThat(statements.write(delete)).isNull();
    }
}
