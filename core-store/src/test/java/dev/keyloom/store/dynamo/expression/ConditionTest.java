package dev.keyloom.store.dynamo.expression;

import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
    private static final Item ITEM = item("""
            {'n': 2, 's': 'hello', 'clef': 'é𝄞', 'yes': true, 'nil': null, 'l': [1, 'a'], 'm': {'deep': [{'x': 1}]}, 'name': 'a', 'a.b': 1}
            """)
            .with("ss", SetValue.of(List.of(Value.of("b"), Value.of("a"))))
            .with("ns", SetValue.of(List.of(Value.of(1))))
            .with("bin", new BinaryValue(new byte[] {1, -1}));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = :two                                       | true
            n <> :two                                      | false
            n < :ten                                       | true
            n <= :two AND n >= :two                        | true
            n > :two                                       | false
            :one < n                                       | true
            n = :a OR n < :a OR n >= :a                    | false
            n <> :a                                        | true
            absent = :one OR absent < :one                 | false
            absent <> :one                                 | true
            absent = gone                                  | false
            bin < :xFF AND bin > :x01                      | true
            n BETWEEN :two AND :ten                        | true
            n between :three and :ten                      | false
            n IN (:a, :one, :two)                          | true
            absent IN (:one, :null)                        | false
            ss = :ab AND l = :list                         | true
            l = :reversed                                  | false
            yes = :true AND nil = :null                    | true
            attribute_exists(nil)                          | true
            attribute_not_exists(m.deep[1])                | true
            attribute_exists(s[0]) OR attribute_exists(l.x) | false
            attribute_type(ss, :SS)                        | true
            attribute_type(absent, :NULL)                  | false
            begins_with(s, :he) AND begins_with(bin, :x01) | true
            begins_with(s, :ell) OR begins_with(n, :a)     | false
            contains(s, :ell) AND contains(bin, :xFF)      | true
            contains(ss, :a) AND contains(ns, :one)        | true
            contains(l, :a)                                | true
            contains(ss, :ab) OR contains(n, :two)         | false
            size(l) = :two AND size(ss) = :two             | true
            size(m) = :one AND size(bin) = :two            | true
            size(absent) = :zero                           | false
            m.deep[0].x = l[0]                             | true
            `#name = :a AND #dotted = :one`                | true
            n = :two OR n = :one AND n = :ten              | true
            (n = :two OR n = :one) AND n = :ten            | false
            NOT n = :one AND n = :ten                      | false
            NOT (n = :one AND n = :ten)                    | true
            """)
    void holdsAsDocumented(String text, boolean expected) {
        assertThat(expressions().condition(text).test(ITEM)).isEqualTo(expected);
    }

    /** The service gives 3 for this string of 2 code points and 6 bytes. */
    @Test
    void theSizeOfAStringCountsUtf16Units() {
        assertThat(expressions().condition("size(clef) = :three").test(ITEM)).isTrue();
    }
}
