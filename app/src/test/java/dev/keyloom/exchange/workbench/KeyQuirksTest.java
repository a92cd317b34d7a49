package dev.keyloom.exchange.workbench;

import static dev.keyloom.exchange.workbench.Imported.INDEX_ON_G;
import static dev.keyloom.exchange.workbench.Imported.PK_AND_SK;
import static dev.keyloom.exchange.workbench.Imported.app;
import static dev.keyloom.model.Examples.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Key;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Size;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyQuirksTest {
    private static final String NUMBER_KEY =
            "'KeyAttributes': {'PartitionKey': {'AttributeName': 'id', 'AttributeType': 'N'}}";
    private static final String TEMPLATES = """
        'ModelSchema': {'models': {'User': {
          'PK': {'value': '${_type}#${name}'}, 'SK': {'value': 'v${n:3}'}, 'G': {'value': '${absent}'}}}}""";

    private static final String BLANK_KEYS = """
        'TableData': [{'PK': {'S': ''}, 'SK': {'S': ''}, 'G': {'S': ''}, '__id': {},
                       'type': {'S': 'User'}, 'name': {'S': '$ada'}, 'n': {'N': '7'}}]""";

    @Test
    void aNumberKeyMayBeABareNumberOrAString() {
        Imported imported = app(NUMBER_KEY, "'TableData': [{'id': {'N': 1}}, {'id': {'S': '2'}}]");
        assertThat(imported.onlyTable().items()).containsExactly(item("{'id': 1}"), item("{'id': 2}"));
        assertThat(imported.notes())
                .hasSize(2)
                .anyMatch(note -> note.contains("A string in the key id was made a number"));
    }

    @Test
    void aNumberKeyWhoseValuesAreNoNumbersBecomesAString() {
        Imported imported = app(NUMBER_KEY, "'TableData': [{'id': {'N': '1'}}, {'id': {'S': '007'}}]");
        assertThat(imported.onlyTable().keyType("id")).isEqualTo(ValueType.S);
        assertThat(imported.onlyTable().items()).containsExactly(item("{'id': '1'}"), item("{'id': '007'}"));
        assertThat(imported.notes()).anyMatch(note -> note.contains("It is now a string"));
    }

    @Test
    void blankKeysAreRenderedFromTheSchemaOfTheTableOrTheFile() {
        Imported onTable = app(PK_AND_SK, INDEX_ON_G, BLANK_KEYS, TEMPLATES);
        Imported onFile = Imported.file("{'ModelName': 'M', %s, 'DataModel': [{'TableName': 'App', %s, %s, %s}]}"
                .formatted(TEMPLATES, PK_AND_SK, INDEX_ON_G, BLANK_KEYS));
        assertThat(List.of(onTable, onFile)).allSatisfy(imported -> {
            assertThat(imported.onlyTable().items())
                    .containsExactly(item("{'PK': 'User#$ada', 'SK': 'v007', 'type': 'User', 'name': '$ada', 'n': 7}"));
            assertThat(imported.notes()).anyMatch(note -> note.contains("The empty key SK was filled in"));
        });
    }

    @Test
    void keysTakeTheSpellingOfTheItems() {
        Imported imported = app(PK_AND_SK, "'TableData': [{'pk': {'S': 'a'}, 'sk': {'S': 'b'}}]");
        assertThat(imported.onlyTable().key()).isEqualTo(Key.of("pk", "sk"));
        assertThat(imported.notes())
                .contains("Repaired: App: The key is declared as PK, but the items have pk. It is now pk");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'S': null}", "{'S': ''}", "{'NULL': true}", "{'L': []}"})
    void anIndexKeyThatCannotBeOneLeavesTheItemOutOfTheIndexOnly(String value) {
        Imported imported =
                app(PK_AND_SK, INDEX_ON_G, "'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': 'b'}, 'G': " + value + "}]");
        assertThat(imported.onlyTable().items()).containsExactly(item("{'PK': 'a', 'SK': 'b'}"));
        assertThat(imported.notes()).anyMatch(note -> note.contains("index key G"));
    }

    @Test
    void itemsWithoutAKeyOfTheirOwnStayInTheModelButAreNotLoaded() {
        Imported imported = app(
                NUMBER_KEY,
                "'TableData': [{'id': {'N': '1'}}, {'id': {'N': '1'}, 'x': {'S': 'later'}}, {'x': {'S': 'keyless'}}]");
        assertThat(imported.onlyTable().items()).hasSize(3);
        assertThat(Sample.of(imported.model()).itemCount()).isOne();
        assertThat(imported.notes()).hasSize(2).allMatch(note -> note.startsWith("Not loaded"));
    }

    @Test
    void oddKeyNamesAndSparseOrInvertedIndexesNeedNoRepair() {
        String first = "{'AttributeName': 'State#Date', 'AttributeType': 'S'}";
        String second = "{'AttributeName': 'GSI1-PK', 'AttributeType': 'S'}";
        Imported imported =
                app("'KeyAttributes': {'PartitionKey': %s, 'SortKey': %s}".formatted(first, second), """
        'GlobalSecondaryIndexes': [
          {'IndexName': 'Inverted', 'KeyAttributes': {'PartitionKey': %s, 'SortKey': %s}},
          {'IndexName': 'Sparse', 'KeyAttributes': {'PartitionKey': {'AttributeName': 'G', 'AttributeType': 'S'}}}],
        'TableData': [{'State#Date': {'S': 'a'}, 'GSI1-PK': {'S': 'x'}, 'G': {'S': 'g'}},
                      {'State#Date': {'S': 'b'}, 'GSI1-PK': {'S': 'x'}}]""".formatted(
                                second, first));
        Sample sample = Sample.of(imported.model());
        assertThat(sample.sizeOf(new Source("App", "Inverted"))).isEqualTo(new Size(2, 1));
        assertThat(sample.sizeOf(new Source("App", "Sparse"))).isEqualTo(new Size(1, 1));
        assertThat(imported.notes()).isEmpty();
    }
}
