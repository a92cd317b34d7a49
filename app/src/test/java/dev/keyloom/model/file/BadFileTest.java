package dev.keyloom.model.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.exchange.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadFileTest {
    @TempDir
    private Path folder;

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "keyloom": 1,        | "keyloom": 2, "x": 1, | line 3, column 3 (keyloom): the model has format 2, which is newer
        "keyloom": 1         | "keyloom": "1"        | line 3, column 3 (keyloom): expected the format number 1
        "dynamodb"           | "mongo"               | line 6, column 3 (target): this Keyloom has no target "mongo"
        "name": "App"        | "nmae": "App"         | line 10, column 7 (tables[0].nmae): unknown member "nmae"
        "sortKey": ["SK"]    | "sortkey": ["SK"]     | line 13, column 7 (tables[0].sortkey): unknown member "sortkey"
        ["SK"]               | "SK"                  | line 13, column 7 (tables[0].sortKey): expected an array, found "SK"
        ["SK"]               | ["日本", 7]           | line 13, column 25 (tables[0].sortKey[1]): expected a string, found 7
        "SK": "number"       | "sk": "number"        | line 14, column 20 (tables[0].keyTypes.sk): no key of the table
        "name": "Keys"       | "name": "Local"       | line 28, column 11 (tables[0].indexes[1].name): another index is already called Local
        "-1.5"               | "many"                | line 34, column 28 (tables[0].items[0].SK):
        "name": "Facet",     | ``                    | line 38, column 9 (tables[0].facets[0]): "name" is missing
        "name": "Everything" | "name": "é" "x"       | line 4, column 15: not valid JSON
        """)
    void aWrongMemberIsPlaced(String right, String wrong, String message) throws IOException {
        assertThat(refusalOf(ModelText.EVERY_MEMBER.replace(right, wrong))).startsWith(message);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ``                           | is empty
        `  `                         | is empty
        {"name": "left-pad"}         | line 1, column 1: this is neither a Keyloom model
        [1, 2]                       | line 1, column 1: this is neither a Keyloom model
        <html>                       | line 1, column 1: not valid JSON
        {"keyloom": tru}             | not valid JSON
            hello                        | not valid JSON
            {"keyloom": 1} {}            | line 1, column 16: there is more after the end
        {"keyloom": 1, "keyloom": 1} | given twice
        """)
    void aFileThatIsNoModelSaysSo(String content, String message) throws IOException {
        assertThat(refusalOf(content)).contains(message);
    }

    @Test
    void aFileCutOffAnywhereSaysSoOnItsLastLine() throws IOException {
        for (int length = 1; length < ModelText.EVERY_MEMBER.length() - 1; length++) {
            String start = ModelText.EVERY_MEMBER.substring(0, length);
            assertThat(refusalOf(start))
                    .as(start)
                    .startsWith("line " + (start + ".").lines().count() + ", column ")
                    .endsWith("it may have been cut off");
        }
    }

    @Test
    void jsonThatIsNestedTooDeeplyNamesTheLimit() throws IOException {
        assertThat(refusalOf("[".repeat(100_000)))
                .matches("line 1, column 20[12]: the JSON is nested deeper than the limit of 200 levels");
    }

    @Test
    void anItemThatIsNestedTooDeeplyIsPlaced() throws IOException {
        String deep = "{\"L\": [".repeat(40) + "]}".repeat(40);
        assertThat(refusalOf(ModelText.EVERY_MEMBER.replace("{\"S\": \"x\"}", deep)))
                .startsWith("line 35, column 10 (tables[0].items[1].l): ")
                .containsIgnoringCase("nesting");
    }

    /** The message after the file's name, which must be one line. */
    private String refusalOf(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("m.json"), content);
        String message = catchThrowableOfType(FileException.class, () -> Models.open(file))
                .getMessage();
        assertThat(message).startsWith(file + ": ").hasLineCount(1);
        return message.substring((file + ": ").length());
    }
}
