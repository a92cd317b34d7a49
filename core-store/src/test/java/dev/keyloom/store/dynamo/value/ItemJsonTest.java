package dev.keyloom.store.dynamo.value;

import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.error.ErrorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ItemJsonTest {
    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"S":"é😀"}                       | 6  | "é😀"
            {"S":""}                         | 0  | ""
            {"N":"-1.5"}                     | 4  | -1.5
            {"B":"AP8="}                     | 2  | "AP8="
            {"BOOL":false}                   | 1  | false
            {"NULL":true}                    | 1  | null
            {"L":[]}                         | 3  | []
            {"L":[{"S":"ab"},{"NULL":true}]} | 8  | ["ab",null]
            {"M":{}}                         | 3  | {}
            {"M":{"é":{"L":[{"N":"1"}]}}}    | 12 | {"é":[1]}
            {"SS":["b","aa"]}                | 3  | ["b","aa"]
            {"NS":["1","1.5"]}               | 5  | [1,1.5]
            {"BS":["AA==","AAE="]}           | 3  | ["AA==","AAE="]
            """)
    void everyTypeSurvivesStorageAndHasItsDocumentedSize(String tagged, int bytes, String plain) {
        String json = "{\"v\":" + tagged + "}";
        Item item = Item.fromStored(parse(json).stored());

        assertThat(item).hasToString(json);
        assertThat(item.size()).isEqualTo(1 + bytes);
        assertThat(JsonText.of(out -> PlainJson.write(out, item.get("v")))).isEqualTo(plain);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"v":{}}                 | VALIDATION    | AttributeValue is empty
            {"v":{"S":"a","N":"1"}}  | VALIDATION    | more than one datatypes
            {"v":{"NULL":false}}     | VALIDATION    | must have the value of true
            {"v":{"SS":[]}}          | VALIDATION    | An string set  may not be empty
            {"v":{"L":[{"NS":[]}]}}  | VALIDATION    | An number set  may not be empty
            {"v":{"SS":["a","a"]}}   | VALIDATION    | collection [a, a] contains duplicates
            {"v":{"NS":["1","1.0"]}} | VALIDATION    | contains duplicates
            {"v":{"S":"\\ud83d"}}    | VALIDATION    | half of a character
            {"v":{"N":1}}            | SERIALIZATION | number in double quotes
            {"v":{"B":"*"}}          | SERIALIZATION | not base64
            {"v":{"X":"1"}}          | SERIALIZATION | not one of the type tags
            {"v":"bare"}             | SERIALIZATION | a value with a type tag
            {"v":{"L":[              | SERIALIZATION | Not valid JSON
            {} {}                    | SERIALIZATION | Expected nothing after
            """)
    void refusesMalformedItems(String json, ErrorType type, String words) {
        assertThatThrownBy(() -> parse(json)).hasMessageContaining(words).hasFieldOrPropertyWithValue("type", type);
    }

    @Test
    void thirtyOneMapsMayEncloseAScalarAndThirtyTwoMayNot() {
        assertThat(parse(nested(31)).names()).containsExactly("v");
        assertRefused(() -> parse(nested(32)), "Nesting Levels have exceeded");
        assertRefused(() -> item("{'v':".repeat(33) + "1" + "}".repeat(33)), "Nesting Levels have exceeded");
    }

    @Test
    void onlyListsCareAboutOrder() {
        Item item = parse("""
                {"a":{"SS":["x","y"]},"b":{"M":{"p":{"N":"1"},"q":{"N":"2"}}}}""");
        Item reordered = parse("""
                {"b":{"M":{"q":{"N":"2.0"},"p":{"N":"1"}}},"a":{"SS":["y","x"]}}""");

        assertThat(item).isEqualTo(reordered).hasSameHashCodeAs(reordered);
        assertThat(item("{'a':[1,2]}")).isNotEqualTo(item("{'a':[2,1]}"));
    }

    private static String nested(int maps) {
        return "{\"v\":" + "{\"M\":{\"v\":".repeat(maps) + "{\"N\":\"1\"}" + "}}".repeat(maps) + "}";
    }

    private static Item parse(String json) {
        return JsonText.parse(json, DynamoJson::readItem);
    }
}
