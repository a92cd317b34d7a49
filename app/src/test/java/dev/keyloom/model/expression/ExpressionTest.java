package dev.keyloom.model.expression;

import static dev.keyloom.model.Examples.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.model.Dice;
import dev.keyloom.model.RandomTexts;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private final RandomTexts random = new RandomTexts(new Dice(1));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n = 10 AND s != 'b'                        | true
            9 < n                                      | true
            s = 'x' and n = 1 or n = 10                | true
            not n = 10 or s = 'ab'                     | true
            n between 11 and 9                         | false
            not (n between 11 and 9)                   | true
            n in (1, 9 + 1)                            | true
            begins_with(s, 'a') and contains(l, 2)     | true
            l = [1, 2] and m = {'k': 'v'}              | true
            m.k = 'v' and attribute_not_exists(m.gone) | true
            gone <> 1                                  | true
            gone < 1                                   | false
            n < 's'                                    | false
            absent                                     | false
            """)
    void holdsAsDynamoDbWouldHaveIt(String condition, boolean holds) {
        Item values = item("{'n': 10, 's': 'ab', 'l': [1, 2], 'm': {'k': 'v'}}");

        assertThat(Binder.CLOSED.holds(ExpressionReader.condition(condition), values))
                .isEqualTo(holds);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a =              | it ends too early
            a = 'open        | at character 5: the quote is never closed
            PK = USER#1      | put text in single quotes
            text contains :t | write it as contains(name, :value)
            a BEGINS_WITH :t | write it as begins_with(name, :value)
            a like 'x%'      | write contains(name, :value) or begins_with(name, :value)
            a is null        | exists(name) or absent(name)
            a = 1 && b = 2   | join tests with and
            a = @b           | a parameter starts with a colon
            a = 1 b          | at character 7: b is not expected there
            a = [:parameter] | :parameter is not expected there
            """)
    void saysWhereTextGoesWrong(String condition, String reason) {
        assertThatThrownBy(() -> ExpressionReader.condition(condition))
                .isInstanceOf(DesignException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aConditionReadsBackFromItsText() {
        assertThat(Stream.generate(random::condition).limit(400))
                .allSatisfy(condition ->
                        assertThat(ExpressionReader.condition(condition.text())).isEqualTo(condition));
    }

    @Test
    void anOrderReadsBackFromItsText() {
        assertThat(Stream.generate(random::order).limit(100))
                .allSatisfy(order ->
                        assertThat(ExpressionReader.order(order.text())).isEqualTo(order));
    }

    @Test
    void bindingsKeepTheirTermsInAFileAndOnALine() {
        assertThat(Stream.generate(random::terms).limit(400)).allSatisfy(terms -> {
            assertThat(Bindings.of(terms).terms()).isEqualTo(terms);
            assertThat(Bindings.parse(Bindings.of(terms).text()).terms()).isEqualTo(terms);
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            :amount          | stock = :amount
            -:amount         | stock = -:amount
            $Order.total     | stock = $Order.total
            =other + 1       | stock = other + 1
            stock - :amount  | stock = stock - :amount
            stock+1          | stock = stock+1
            stock-taking     | stock = 'stock-taking'
            other + 1        | stock = 'other + 1'
            $5.00            | stock = '$5.00'
            :-)              | stock = ':-)'
            """)
    void aStringInAFileIsATermOnlyWhereItLooksLikeOne(String written, String meaning) {
        assertThat(new Bindings(Map.of("stock", Value.of(written))).text()).isEqualTo(meaning);
    }
}
