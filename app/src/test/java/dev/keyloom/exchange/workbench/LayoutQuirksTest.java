package dev.keyloom.exchange.workbench;

import static dev.keyloom.exchange.workbench.Imported.INDEX_ON_G;
import static dev.keyloom.exchange.workbench.Imported.PK_AND_SK;
import static dev.keyloom.exchange.workbench.Imported.app;
import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.model.Facet;
import dev.keyloom.model.Kept;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

class LayoutQuirksTest {
    private static final String DATA = "'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': 'b'}}]";
    private static final Item ITEM = item("{'PK': 'a', 'SK': 'b'}");

    @ParameterizedTest
    @CsvSource({"null, 0", "'\"1.0\"', 0", "'\"2.0\"', 0", "'\"3.0\"', 0", "'\"4.0\"', 1"})
    void everyVersionOpensAndAnUnknownOneIsNoted(String version, int notes) {
        Imported imported = Imported.file(
                "{'ModelName': 'M', 'ModelMetadata': {'Description': 'D', 'Version': %s}, 'DataModel': []}"
                        .formatted(version));
        assertThat(imported.model()).isEqualTo(new Model("M", List.of()).withDescription("D"));
        assertThat(imported.notes()).hasSize(notes);
    }

    @Test
    void aTableNeedsOnlyItsNameAndKey() {
        assertThat(app(PK_AND_SK).onlyTable()).isEqualTo(table());
    }

    @Test
    void namesThatAreMissingTakenOrNotAllowedAreMended() {
        Imported imported = Imported.file(
                "{'DataModel': [{'TableName': 'My app', %s}, {'TableName': 'My_app', %1$s}]}".formatted(PK_AND_SK));
        assertThat(imported.model().name()).isEqualTo("Untitled");
        assertThat(imported.model().tables()).extracting(Table::name).containsExactly("My_app", "My_app_2");
        assertThat(imported.notes()).hasSize(3);
    }

    @Test
    void itemsMayBeInFacetsOrOnTheTable() {
        Table inFacet = app(PK_AND_SK, "'TableFacets': [{'FacetName': 'F', " + DATA + "}]")
                .onlyTable();
        Table onTable = app(PK_AND_SK, DATA, "'TableFacets': [{'FacetName': 'F', 'TableData': []}]")
                .onlyTable();
        assertThat(inFacet.facets()).containsExactly(new Facet("F", List.of(ITEM), Kept.NOTHING));
        assertThat(onTable.facets()).containsExactly(new Facet("F", List.of(), Kept.NOTHING));
        assertThat(onTable.items()).containsExactly(ITEM);
    }

    @Test
    void anItemInBothPlacesIsKeptOnceInItsFacet() {
        Imported imported = app(PK_AND_SK, DATA, "'TableFacets': [{'FacetName': 'F', " + DATA + "}]");
        assertThat(imported.onlyTable().items()).isEmpty();
        assertThat(imported.onlyTable().allItems()).containsExactly(ITEM);
        assertThat(imported.notes()).singleElement().asString().contains("holds twice", "DataModel[0].TableData[0]");
    }

    @Test
    void whatIsNoItemIsSetAside() {
        Imported imported = app(PK_AND_SK, "'TableData': [{}, 'stray']");
        assertThat(imported.onlyTable().workbench().json()).contains("setAside", "stray");
        assertThat(imported.notes()).hasSize(2).allMatch(note -> note.contains("is set aside"));
    }

    @Test
    void projectionsAreRead() {
        assertThat(Stream.of("'ALL'", "'KEYS_ONLY'", "'INCLUDE', 'NonKeyAttributes': ['a']")
                        .map(type -> app(PK_AND_SK, INDEX_ON_G.replace("'ALL'", type))
                                .onlyTable()
                                .indexes()
                                .getFirst()
                                .projection()))
                .containsExactly(
                        IndexProjection.ALL, IndexProjection.KEYS_ONLY, IndexProjection.including(List.of("a")));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "/AccessPatterns",
        "/ModelSchema",
        "/DataModel/0/ModelSchema",
        "/DataModel/0/SavedQuery",
        "/DataModel/0/SampleDataFormats",
        "/DataModel/0/KeyAttributes/SortKey/MapFunction"
    })
    void aMemberWithNoUseHereIsNotedAndExportedAgain(String place) {
        JsonPointer pointer = JsonPointer.compile(place);
        String name = pointer.last().getMatchingProperty();
        JsonNode file = Exported.from(modelOf(table())).at("");
        file.withObject(pointer.head()).putObject(name).put("any", "thing");
        Imported imported = Imported.file(file.toString());
        assertThat(imported.notes())
                .singleElement()
                .asString()
                .startsWith("Kept: ")
                .contains(name);
        assertThat(Exported.from(imported.model()).at("")).isEqualTo(file);
    }

    @Test
    void aTableWithoutAKeyIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> app(DATA))
                .hasMessage("w.json: line 1, column 34 (DataModel[0]): \"KeyAttributes\" is missing");
    }
}
