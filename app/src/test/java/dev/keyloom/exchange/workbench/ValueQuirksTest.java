package dev.keyloom.exchange.workbench;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueQuirksTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'M': {'a': 1.5, 'b': {'c': true}}}         | {'M': {'a': {'N': '1.5'}, 'b': {'M': {'c': {'BOOL': true}}}}} | without a type tag
        {'M': {'M': {'a': {'S': 'x'}}}}             | {'M': {'a': {'S': 'x'}}}            | wrapped in a second M
        {'M': {'L': [{'S': 'x'}]}}                  | {'L': [{'S': 'x'}]}                 | wrapped in a second M
        {'M': [{'S': 'x'}]}                         | {'L': [{'S': 'x'}]}                 | tagged M that held a JSON array was read as L
        {'L': [{'a': {'S': 'x'}}]}                  | {'L': [{'M': {'a': {'S': 'x'}}}]}   | without a type tag
        {'N': 1234567890.12345678901234567890}      | {'N': '1234567890.1234567890123456789'} | tagged N that held a JSON number
        {'N': 'n/a'}                                | {'S': 'n/a'}                        | no valid number
        {'S': null}                                 | {'NULL': true}                      | held null
        {'BOOL': 'true'}                            | {'BOOL': true}                      | held a JSON string was read as BOOL
        {'NS': [1, '1', 2]}                         | {'NS': ['1', '2']}                  | each kept once
        {'SS': []}                                  | {'L': []}                           | empty or of mixed types
        {'B': {'type': 'Buffer', 'data': [1, 255]}} | {'B': 'Af8='}                       | Buffer was read as binary
        {'BS': [{'type': 'Buffer', 'data': [0]}]}   | {'BS': ['AA==']}                    | Buffer was read as binary
        """)
    void aValueIsRepairedAndReported(String found, String meant, String note) {
        Imported imported = holding(found);
        assertThat(imported.onlyTable().items().getFirst().get("v")).isEqualTo(value(meant));
        assertThat(imported.notes())
                .anySatisfy(line ->
                        assertThat(line).startsWith("Repaired: App: ").contains(note, "DataModel[0].TableData[0].v"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'M': {'M': {'S': 'medium'}}}", "{'M': {'L': {'N': '1'}}}", "{'SS': ['a']}", "{'S': ''}"})
    void aSoundValueIsLeftAlone(String sound) {
        assertThat(holding(sound).onlyTable().items().getFirst().get("v")).isEqualTo(value(sound));
        assertThat(holding(sound).notes()).isEmpty();
    }

    @Test
    void anAttributeWithNeitherTypeNorValueIsRemoved() {
        assertThat(holding("{}").onlyTable().items()).containsExactly(item("{'PK': 'a', 'SK': 'b'}"));
        assertThat(holding("{}").notes()).singleElement().asString().contains("The attribute v is {}");
    }

    @Test
    void aValueOfAnotherTypeThanDeclaredStays() {
        Imported imported = Imported.app(
                Imported.PK_AND_SK,
                "'NonKeyAttributes': [{'AttributeName': 'v', 'AttributeType': 'N'}]",
                itemHolding("{'S': '7'}"));
        assertThat(imported.onlyTable().items().getFirst().get("v")).isEqualTo(Value.of("7"));
        assertThat(imported.notes()).singleElement().asString().contains("v is declared as N, but its values are [S]");
    }

    private static Imported holding(String value) {
        return Imported.app(Imported.PK_AND_SK, itemHolding(value));
    }

    private static String itemHolding(String value) {
        return "'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': 'b'}, 'v': " + value + "}]";
    }
}
