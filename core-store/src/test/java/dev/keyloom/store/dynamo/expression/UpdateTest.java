package dev.keyloom.store.dynamo.expression;

import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.request.Write.UpdateItem;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateTest {
    private static final Item ITEM = item("{'n': 2, 's': 'x', 'l': [0, 1, 2], 'm': {'k': 1}}")
            .with("ss", SetValue.of(List.of(Value.of("a"), Value.of("b"))));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET fresh = :a                              | fresh  | "a"
            SET n = n + :ten                            | n      | 12
            SET n = :one - n                            | n      | -1
            SET n = s, s = n                            | s      | 2
            SET n = if_not_exists(n, :ten)              | n      | 2
            SET c = if_not_exists(c, :zero) + :one      | c      | 1
            SET l = list_append(:list, l)               | l      | [1,"a",0,1,2]
            SET z = list_append(if_not_exists(z, l), l) | z      | [0,1,2,0,1,2]
            SET l[1] = :a                               | l      | [0,"a",2]
            SET l[9] = :b, l[7] = :a                    | l      | [0,1,2,"a","b"]
            SET m.#name = :a                            | m      | {"k":1,"name":"a"}
            REMOVE s                                    | s      |
            REMOVE l[0], l[1], l[8]                     | l      | [2]
            remove l[0] set l[1] = :a                   | l      | ["a",2]
            REMOVE m.k, m.absent, absent                | m      | {}
            ADD n :ten                                  | n      | 12
            ADD fresh :one                              | fresh  | 1
            ADD ss :bc                                  | ss     | ["a","b","c"]
            DELETE ss :bc                               | ss     | ["a"]
            DELETE ss :ab                               | ss     |
            DELETE absent :ab                           | absent |
            """)
    void leavesTheDocumentedValue(String text, String attribute, String expected) {
        Value actual = expressions().update(text).applyTo(ITEM).get(attribute);

        assertThat(actual == null ? null : JsonText.of(json -> PlainJson.write(json, actual)))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET n = absent + :one     | attribute that does not exist
            SET n = s + :one          | incorrect data type
            SET l = list_append(l, s) | incorrect data type
            SET n = n + :huge         | 38 significant digits
            SET absent.k = :one       | invalid for update
            SET m[0] = :one           | invalid for update
            SET l[5].k = :one         | invalid for update
            ADD s :one                | incorrect data type
            ADD ss :numbers           | incorrect data type
            DELETE n :ab              | incorrect data type
            """)
    void refusesWhatTheItemDoesNotAllow(String text, String words) {
        Update update = expressions().update(text);

        assertRefused(() -> update.applyTo(ITEM), words);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET n = :ten, fresh = :a | UPDATED_OLD | {'n': 2}
            SET n = :ten, fresh = :a | UPDATED_NEW | {'n': 10, 'fresh': 'a'}
            SET m.j = :one REMOVE s  | UPDATED_NEW | {'m': {'j': 1}}
            REMOVE s                 | UPDATED_OLD | {'s': 'x'}
            REMOVE s                 | UPDATED_NEW |
            SET n = :ten             | NOTHING     |
            """)
    void returnsOnlyWhatItTouched(String text, Returning returning, String expected) {
        Dynamo engine = engineWith();
        engine.write(new PutItem(TABLE, ITEM.with("pk", Value.of("a")).with("sk", Value.of(1))));
        var request = new UpdateItem(TABLE, key("a", 1), expressions().update(text), Condition.always());

        assertThat(returning.from(request, engine.write(request))).isEqualTo(expected == null ? null : item(expected));
    }
}
