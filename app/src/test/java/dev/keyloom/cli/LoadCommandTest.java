package dev.keyloom.cli;

import static dev.keyloom.cli.Invocation.keyloom;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Lists;
import dev.keyloom.model.file.Json;
import dev.keyloom.store.cosmos.container.Document;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class LoadCommandTest {
    private static final String CLEAN =
            "id,name,zip,phone,price\n1,\"Fish, chips\",02134,12345678901234567890,1.5\n2,Zoë,90210,5,20\n";
    private static final String ITEMS = """
            [{"id": "1", "name": "Fish, chips", "zip": "02134", "phone": "12345678901234567890", "price": 1.5},
             {"id": "2", "name": "Zoë", "zip": "90210", "phone": "5", "price": 20}]""";

    @TempDir
    Path folder;

    private Path model;
    private Path sandbox;

    @BeforeEach
    void writeModel() throws IOException {
        sandbox = folder.resolve("data.sandbox");
        model = Files.writeString(folder.resolve("m.keyloom.json"), """
                {"keyloom": 1, "name": "M", "target": "cosmos", "tables": [{"name": "things", "partitionKey": ["/id"]}]}""");
    }

    static Stream<Arguments> waysOfSaving() throws IOException {
        String lines = Json.MAPPER
                .readTree(ITEMS)
                .valueStream()
                .map(JsonNode::toString)
                .collect(joining("\n"));
        String typed = """
                {"Item": {"id": {"S": "1"}, "name": {"S": "Fish, chips"}, "zip": {"S": "02134"}, "phone": {"S": "12345678901234567890"}, "price": {"N": "1.5"}}}
                {"Item": {"id": {"S": "2"}, "name": {"S": "Zoë"}, "zip": {"S": "90210"}, "phone": {"S": "5"}, "price": {"N": "20"}}}""";
        var zipped = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(zipped)) {
            gzip.write(typed.getBytes(UTF_8));
        }
        return Stream.concat(
                Stream.of(Arguments.of("gzipped DynamoDB JSON", zipped.toByteArray())),
                Map.of(
                                "clean",
                                CLEAN,
                                "a BOM and CRLF",
                                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                                "semicolons and a decimal comma",
                                "id;name;zip;phone;price\n1;Fish, chips;02134;12345678901234567890;1,5\n2;Zoë;90210;5;20\n",
                                "tabs",
                                "id\tname\tzip\tphone\tprice\n1\tFish, chips\t02134\t12345678901234567890\t1.5\n2\tZoë\t90210\t5\t20",
                                "a title and empty rows",
                                "Things,,,,\n,,,,\n" + CLEAN.replace("\n2", "\n\n2") + ",,,,\n",
                                "a space after each separator",
                                "id; name; zip; phone; price\n1; Fish, chips; 02134; 12345678901234567890; 1.5\n2; Zoë; 90210; 5; 20\n",
                                "a key in capitals",
                                CLEAN.replaceFirst("id", "ID"),
                                "a JSON array",
                                ITEMS,
                                "JSON Lines",
                                lines)
                        .entrySet()
                        .stream()
                        .map(way -> Arguments.of(way.getKey(), way.getValue().getBytes(UTF_8))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void waysOfSaving(String way, byte[] content) throws IOException {
        Invocation load = keyloom(
                "load",
                model,
                Files.write(folder.resolve("data"), content),
                "--table",
                "things",
                "--sandbox",
                sandbox,
                "--json");

        assertThat(load.tree().get("items").asInt()).as(load.err()).isEqualTo(2);
        assertThat(stored()).isEqualTo(Json.MAPPER.readTree(ITEMS));
    }

    @Test
    void eachBadRowIsNamedAndNothingIsLoadedUnlessTheyAreSkipped() throws IOException {
        Path file =
                Files.writeString(folder.resolve("data.csv"), CLEAN + ",Nameless,1,1,1\n2,Twice,1,1,1\n3,Fine,1,1,1\n");

        Invocation refused = keyloom("load", model, file, "--sandbox", sandbox);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("line 4: ", "line 5: Line 3 has the key 2 already", "2 bad rows");
        assertThat(stored()).isEmpty();

        assertThat(keyloom("load", model, file, "--sandbox", sandbox, "--skip-bad-rows")
                        .out())
                .contains("3 items loaded, 2 bad rows skipped");
        assertThat(stored())
                .extracting(item -> item.get("name").asString())
                .containsExactly("Fish, chips", "Zoë", "Fine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,,,,21.5", "Exported on Monday"})
    void whatStandsBeneathTheRowsIsNoItem(String footer) throws IOException {
        assertThat(keyloom(
                                "load",
                                model,
                                Files.writeString(folder.resolve("data.csv"), CLEAN + footer),
                                "--sandbox",
                                sandbox)
                        .err())
                .contains("line 4: It ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2027-1-31        | 2027-01-31
        31.01.2027       | 2027-01-31
        1/31/2027        | 2027-01-31
        31-Jan-2027      | 2027-01-31
        January 31, 2027 | 2027-01-31
        3/4/2027         | ''
        """)
    void aDateIsReadHoweverItIsSpelledUnlessItIsAmbiguous(String cell, String date) throws IOException {
        keyloom(
                "load",
                model,
                Files.writeString(folder.resolve("data.csv"), "id;day\n1;" + cell),
                "--column",
                "day=day:date",
                "--sandbox",
                sandbox);

        assertThat(stored().path(0).path("day").asString()).isEqualTo(date);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   ;  | 1.234   | 1.234,50 | 1234
   ;  | 1,234   | 7        | 1.234
   ;  | 1.234   | 2.5      | 1.234
   ;  | 1.234   | 7        | ''
   '\t' | 1,234   | 2,5      | 1.234
   '\t' | 1,234   | 2.5      | 1234
   '\t' | 1,234   | NULL     | ''
   ,  | "1,234" | \\N      | 1234
   """)
    void theColumnShowsWhetherASignStandsBeforeDecimalsOrThousands(
            String separator, String cell, String other, String number) throws IOException {
        String rows = "id%1$sn\n1%1$s%2$s\n2%1$s%3$s".formatted(separator, cell, other);
        keyloom(
                "load",
                model,
                Files.writeString(folder.resolve("data.csv"), rows),
                "--column",
                "n=n:number",
                "--sandbox",
                sandbox);
        assertThat(stored().path(0).path("n").asString()).isEqualTo(number);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    1.10 | 1.1  | ["1.10","1.1"]
    1.9  | 1.10 | ["1.9","1.10"]
    1.10 | 2.25 | [1.1,2.25]
    1.50 | 20   | [1.5,20]
    1.0  | 2.25 | [1,2.25]
    9007199254740993.5 | 1 | ["9007199254740993.5","1"]
    0.10000000000000001 | 1 | [0.1,1]
    """)
    void aColumnIsTextIfANumberWouldLoseWhatACellSays(String one, String other, String values) throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "id,n\n1,%s\n2,%s".formatted(one, other));

        keyloom("load", model, file, "--sandbox", sandbox);

        assertThat(Json.MAPPER.createArrayNode().addAll(stored().findValues("n")))
                .hasToString(values);
    }

    @Test
    void aDateInJsonIsSpelledAsIso8601() throws IOException {
        Files.writeString(model, """
    {"keyloom": 1, "name": "M", "target": "cosmos", "tables": [{"name": "things", "partitionKey": ["/id"]}],
     "entities": [{"name": "Thing", "attributes": {"id": "string", "day": "date"}}]}""");
        Path file = Files.writeString(folder.resolve("data.jsonl"), """
    {"id": "1", "day": "2027-01-31"}
    {"id": "2", "day": "31/01/2027"}""");

        assertThat(keyloom("load", model, file, "--entity", "Thing", "--sandbox", sandbox)
                        .err())
                .contains("line 2: day is 31/01/2027, but should be a date", "1 bad row");
    }

    @Test
    void aLargeIntegerKeepsItsDigits() throws IOException {
        keyloom(
                "load",
                model,
                Files.writeString(folder.resolve("data.json"), "{\"id\": \"1\", \"ticks\": 639344448000000001}"),
                "--sandbox",
                sandbox);

        assertThat(stored().at("/0/ticks").asLong()).isEqualTo(639344448000000001L);
    }

    @Test
    void rowsOnOneLineAllReachTheSample() throws IOException {
        Path file = Files.writeString(folder.resolve("data.json"), """
    [{"id": "1", "n": 1}, {"id": "2", "n": 2}, {"id": "1", "n": 3}, {"n": 4}, {"id": "5", "n": 5}]""");

        keyloom("load", model, file, "--skip-bad-rows", "-o", model);

        assertThat(stored().findValuesAsString("n")).containsExactly("1", "2", "5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,n\n1,\"", "{\"id\": \"1\"}\n{\"id\": \"", "[{\"id\": \""})
    void aRowWithoutAnEndIsRefused(String start) throws IOException {
        Path file = Files.writeString(folder.resolve("data"), start + "x".repeat(17 << 20));

        assertThat(keyloom("load", model, file, "--sandbox", sandbox).err()).contains("longer than the limit of 16 MB");
    }

    @Test
    void aMemberThatIsGivenTwiceMakesABadRow() throws IOException {
        Path file = Files.writeString(folder.resolve("data.json"), "[{\"id\": \"1\", \"n\": 1, \"n\": 2}]");

        assertThat(keyloom("load", model, file, "--sandbox", sandbox).err()).contains("line 1: ", "Duplicate");
    }

    @Test
    void aQuoteThatIsNeverClosedIsPlacedWhereItOpens() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "id,name\n1,Ada\n2,\"Bo\n3,Cy\n4,Di\n");

        assertThat(keyloom("load", model, file, "--sandbox", sandbox).err()).contains("line 3: Missing closing quote");
    }

    @Test
    void anObjectOfManyNumbersIsOneRow() throws IOException {
        String members =
                IntStream.range(0, 5000).mapToObj("\"n%d\": 1, "::formatted).collect(joining());

        keyloom(
                "load",
                model,
                Files.writeString(folder.resolve("data.json"), "{" + members + "\"id\": \"1\"}"),
                "--sandbox",
                sandbox);

        assertThat(stored().at("/0/n4999").asInt()).isOne();
    }

    @Test
    void whatCannotBeReadTwiceIsRefused() {
        assertThat(keyloom("load", model, folder, "--sandbox", sandbox).err()).contains("read twice");
    }

    @Test
    void aRowThatLooksLikeAHeaderIsStillARow() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "Nr,Word\n1,one\n2,id\n3,three");
        keyloom("load", model, file, "--column", "Nr=id:string", "--sandbox", sandbox);
        assertThat(stored()).hasSize(3);
    }

    @Test
    void aColumnIsNotOverwrittenByTheKeyOfItsName() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "username,PK\nzed,mine");
        assertThat(keyloom("load", "sample:instagram", file, "--entity", "User", "--sandbox", sandbox)
                        .err())
                .contains("line 2: PK is built from USER#{username}");
    }

    @Test
    void anEntitysRowsGetTheirKeysAndItsColumnsCanBeMapped() throws IOException {
        Path file = Files.writeString(folder.resolve("users.csv"), "Login,Name,Shoe size\nzed,Zed,44\n");
        List<Object> load = List.of(
                "load",
                "sample:instagram",
                file,
                "--entity",
                "User",
                "--column",
                "Login=username",
                "--column",
                "Shoe size=");

        assertThat(keyloom(Lists.plus(load, "--preview").toArray()).out())
                .containsPattern("Login +username: string +zed");
        keyloom(Lists.plus(load, "--sandbox=" + sandbox).toArray());

        JsonNode user = keyloom(
                        "query",
                        "sample:instagram",
                        "SELECT * FROM Instagram WHERE PK = 'USER#zed'",
                        "--sandbox",
                        sandbox,
                        "--json")
                .tree()
                .at("/items/0");
        assertThat(user.get("name").asString()).isEqualTo("Zed");
        assertThat(user.propertyNames()).doesNotContain("Shoe size", "Login");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void anExportLoadsBackAsTheSameItemsAndNoCellIsAFormula(String format) throws IOException {
        String items = """
                [{"id": "1", "=name": "=1+1", "note": "@home", "zip": "007", "price": -2, "tags": [{"a": 1}]},
                 {"id": "2", "=name": "+49 30", "note": "-x\\nline two", "zip": "12", "price": 3.5, "tags": []}]""";
        keyloom("load", model, Files.writeString(folder.resolve("in.json"), items), "--sandbox", sandbox);
        Path exported = folder.resolve("out." + format);

        keyloom("export", model, "--format", format, "-o", exported, "--sandbox", sandbox);
        sandbox = folder.resolve("second.sandbox");
        keyloom("load", model, exported, "--sandbox", sandbox);

        assertThat(stored()).isEqualTo(Json.MAPPER.readTree(items));
        assertThat(format.equals("csv") ? Files.readString(exported) : "")
                .doesNotContainPattern("(?m)(^|,)\"?([=+@]|-\\D)");
    }

    @Test
    void aQueryOfAContainerGivesItsChargeAndARefusalItsPlace() {
        JsonNode answer = keyloom(
                        "query",
                        "sample:cosmicworks",
                        "SELECT VALUE COUNT(1) FROM c JOIN t IN c.tags WHERE c.categoryId = 'headsets'",
                        "--table",
                        "product",
                        "--json")
                .tree();

        assertThat(answer.get("items").toString()).isEqualTo("[10]");
        assertThat(answer.at("/cost/ru").asDouble()).isGreaterThan(1);
        assertThat(keyloom("query", "sample:cosmicworks", "SELECT * FROM product p WHERE c.id = 1")
                        .err())
                .contains("line 1, column 31");
        assertThat(keyloom("query", "sample:cosmicworks", "SELECT (SELECT VALUE t FROM t IN p.tags) n FROM product p")
                        .err())
                .contains("line 1, column 8");
    }

    private JsonNode stored() {
        JsonNode items = keyloom("query", model, "SELECT * FROM c ORDER BY c.id", "--sandbox", sandbox, "--json")
                .tree()
                .get("items");
        items.forEach(item -> ((ObjectNode) item).remove(Document.SYSTEM_PROPERTIES));
        return items;
    }
}
