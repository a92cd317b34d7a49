package dev.keyloom.model.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.model.Dice;
import dev.keyloom.model.RandomTexts;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.ModelText;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntentTextTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read Photo where username = :u order by id desc limit 20 | {"read": "Photo", "where": "username = :u", "orderBy": "id desc", "limit": 20}
            read Order, Order line only id, total consistently       | {"read": ["Order", "Order line"], "attributes": ["id", "total"], "consistent": true}
            count Like where note = 'a limit 5'                      | {"read": "Like", "where": "note = 'a limit 5'", "count": true}
            sum amount of Payment hop order                          | {"read": "Payment", "sum": "amount", "hop": "order"}
            update Card where set = :set add n = 1 remove old        | {"update": "Card", "where": "set = :set", "add": {"n": 1}, "remove": "old"}
            """)
    void aSentenceSaysWhatTheFileSays(String sentence, String json) {
        Intent intent = ModelText.pattern("{\"name\": \"P\", \"intent\": " + json + "}")
                .intent()
                .orElseThrow();

        assertThat(IntentText.parse(sentence)).isEqualTo(intent);
        assertThat(IntentText.of(intent)).isEqualTo(sentence);
    }

    @Test
    void anyIntentReadsBackFromItsSentence() {
        var random = new RandomTexts(new Dice(1));

        assertThat(Stream.generate(random::intent).limit(500))
                .allSatisfy(intent -> assertThat(meaningOf(IntentText.parse(IntentText.of(intent))))
                        .as(IntentText.of(intent))
                        .isEqualTo(meaningOf(intent)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            list Photo            | An intent starts with read
            read Photo limit 0    | A limit is a whole number from 1
            delete Photo limit 5  | "limit" does not go with delete
            update Photo set a, a | a is given twice
            """)
    void refusesWhatIsNoIntent(String sentence, String reason) {
        assertThatThrownBy(() -> IntentText.parse(sentence))
                .isInstanceOf(DesignException.class)
                .hasMessageContaining(reason);
    }

    /** A name that is also a word of the sentence may come back in quotes. */
    private static Intent meaningOf(Intent intent) {
        return intent.withWhere(ExpressionReader.condition(intent.where()).text())
                .withOrderBy(ExpressionReader.order(intent.orderBy()).text());
    }
}
