package dev.keyloom.store.dynamo.expression;

import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.underlined;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionErrorsTest {
    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = = :one                | =                       | Syntax error; token: "=", near: "= = :one"
            n = :one AND              | AND                     | Syntax error; token: "<EOF>", near: "AND"
            n = 1                     | 1                       | Syntax error; token: "1"
            n != :one                 | !                       | Syntax error; token: "!"
            n = :one AND Status = :a  | Status                  | reserved keyword: Status
            m.name = :a               | name                    | reserved keyword: name
            n = :nothing              | :nothing                | not defined; attribute value: :nothing
            m.#nothing = :a           | #nothing                | not defined; attribute name: #nothing
            n = :a OR ((n = :one))    | ((n = :one))            | redundant parentheses
            n = :a OR nope(n)         | nope(n)                 | Invalid function name; function: nope
            BEGINS_WITH(s, :a)        | BEGINS_WITH(s, :a)      | Invalid function name
            size(s)                   | size(s)                 | not allowed to be used this way
            if_not_exists(n, :a) = :a | if_not_exists(n, :a)    | not allowed in a condition expression
            begins_with(s)            | begins_with(s)          | number of operands: 1
            begins_with(s, :one)      | begins_with(s, :one)    | operand type: N
            attribute_exists(:a)      | attribute_exists(:a)    | requires a document path
            attribute_type(n, :a)     | attribute_type(n, :a)   | Invalid attribute type name
            n < :true                 | n < :true               | operand type: BOOL
            n = n                     | n = n                   | first operand must be distinct
            n BETWEEN :ten AND :one   | n BETWEEN :ten AND :one | upper bound to be greater
            n BETWEEN :one AND :a     | n BETWEEN :one AND :a   | same data type
            l[99999999999] = :a       | 99999999999             | List index is not within
            """)
    void aFaultyConditionIsRefusedAtItsFault(String text, String place, String words) {
        DynamoException refusal = assertRefused(() -> expressions().filter(text), words);

        assertThat(refusal).hasMessageStartingWith("Invalid FilterExpression: ");
        assertThat(underlined(text, refusal)).isEqualTo(place);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INVALID SYNTAX HERE        | INVALID               | token: "INVALID", near: "INVALID SYNTAX"
            SET a = :a set b = :b      | set                   | "SET" section can only be used once
            SET a = b + c + d          | +                     | Syntax error
            SET a = a + :a             | a = a + :a            | operand type: S
            SET a = size(b)            | size(b)               | not allowed in an update expression
            SET a = list_append(a, :a) | list_append(a, :a)    | operand type: S
            ADD a :a                   | a :a                  | operator: ADD, operand type: STRING
            DELETE a :one              | a :one                | operator: DELETE, operand type: NUMBER
            SET m.k = :a REMOVE m      | SET m.k = :a REMOVE m | path one: [m, k], path two: [m]
            REMOVE m.k, m[0]           | REMOVE m.k, m[0]      | Two document paths conflict
            """)
    void aFaultyUpdateIsRefusedAtItsFault(String text, String place, String words) {
        DynamoException refusal = assertRefused(() -> expressions().update(text), words);

        assertThat(refusal).hasMessageStartingWith("Invalid UpdateExpression: ");
        assertThat(underlined(text, refusal)).isEqualTo(place);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            !!! INVALID !!! | Syntax error; token: "!", near: "!!"
            a, a            | Two document paths overlap
            ` `             | The expression can not be empty;
            """)
    void aFaultyProjectionIsRefused(String text, String words) {
        assertRefused(() -> expressions().projection(text), "Invalid ProjectionExpression: " + words);
    }

    @Test
    void everyPlaceholderMustBeUsedBySomeExpressionOfTheRequest() {
        var expressions = new Expressions(Map.of("#n", "name"), Map.of(":v", Value.of(1)));
        assertRefused(expressions::requireAllUsed, "ExpressionAttributeNames unused in expressions: keys: {#n}");
        expressions.projection("#n");
        assertRefused(expressions::requireAllUsed, "ExpressionAttributeValues unused in expressions: keys: {:v}");
        expressions.filter("n = :v");
        expressions.requireAllUsed();
    }

    @Test
    void aTextThatWasReadBeforeTakesTheNewRequestsValues() {
        assertThat(Stream.of(1, 2).map(n -> new Expressions(Map.of(), Map.of(":v", Value.of(n))).filter("n = :v")))
                .containsExactly(Condition.equal("n", Value.of(1)), Condition.equal("n", Value.of(2)));
    }

    @Test
    void limitsLieExactlyWhereTheServicePutsThem() {
        assertThat(expressions().projection("a".repeat(4096)).paths()).hasSize(1);
        assertRefused(() -> expressions().projection("a".repeat(4097)), "expression size: 4097");
        assertThat(expressions().filter("n IN (:a" + ",:a".repeat(99) + ")")).isInstanceOf(Condition.In.class);
        assertRefused(() -> expressions().filter("n IN (:a" + ",:a".repeat(100) + ")"), "number of operands: 101");
        assertThat(expressions().projection("a" + ".a".repeat(31)).paths()).hasSize(1);
        assertRefused(() -> expressions().projection("a" + ".a".repeat(32)), "nesting levels: 33");
        assertThat(expressions().update(sums(300)).actions()).hasSize(300);
        assertRefused(() -> expressions().update(sums(301)), "operator count: 301");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "NOT ", "size(", "NOT("})
    void deepNestingIsRefusedBeforeItIsParsed(String opening) {
        assertRefused(() -> expressions().filter(opening.repeat(800) + "n = :a"), "Nested more than");
    }

    private static String sums(int count) {
        return IntStream.range(0, count).mapToObj(i -> "a" + i + "=n+n").collect(joining(",", "SET ", ""));
    }
}
