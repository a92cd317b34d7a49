package dev.keyloom.model;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.json;
import static dev.keyloom.model.Examples.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.value.ValueType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTextTest {
    @ParameterizedTest
    @EnumSource
    void everyValueReadsBackFromItsText(ValueType type) {
        var random = new RandomModels(type.name().hashCode());
        assertThat(Stream.generate(() -> random.valueOf(type)).limit(300))
                .allSatisfy(value ->
                        assertThat(ValueText.parse(type, ValueText.of(value))).isEqualTo(value));
    }

    @ParameterizedTest
    @EnumSource
    void aNewAttributeStartsAsAValueOfItsType(ValueType type) {
        assertThat(ValueText.parse(type, ValueText.blank(type)).type()).isEqualTo(type);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        42    | {'N': '42'}
        007   | {'S': '007'}
        1.50  | {'S': '1.50'}
        1e3   | {'S': '1e3'}
        true  | {'BOOL': true}
        [1]   | {'L': [{'N': '1'}]}
        [oops | {'S': '[oops'}
        """)
    void aGuessNeverChangesTheSpelling(String text, String tagged) {
        assertThat(ValueText.guess(text)).isEqualTo(value(tagged));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
        N    | 1,5    | numeric
        B    | !      | base64
        BOOL | yes    | true or false
        L    | {}     | A list is written as
        SS   | [[]]   | A string set is written as
        NS   | [1, 1] | duplicates
        """)
    void textThatIsNotOfItsTypeIsRefused(ValueType type, String text, String reason) {
        assertThatThrownBy(() -> ValueText.parse(type, text))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'m': { }, 'PK': 'a'}", "{'m': {'M': {}}, 'PK': {'S': 'a'}}"})
    void anItemIsPlainOrTagged(String text) {
        assertThat(ValueText.item(json(text))).isEqualTo(item("{'PK': 'a', 'm': {}}"));
    }

    @Test
    void aSlipInATaggedItemIsNotTakenForPlainJson() {
        assertThatThrownBy(() -> ValueText.item(json("{'PK': {'S': 'a'}, 'n': {'N': 5}}")))
                .hasMessageContaining("the number in double quotes");
    }
}
