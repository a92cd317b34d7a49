package dev.keyloom.exchange.workbench;

import static dev.keyloom.exchange.workbench.Imported.PK_AND_SK;
import static dev.keyloom.exchange.workbench.Imported.app;
import static dev.keyloom.model.Examples.json;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Index;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.RandomModels;
import dev.keyloom.model.Table;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WorkbenchExportTest {
    @Test
    void anExportImitatesWorkbenchsOwn() {
        Table app = table("{'PK': 'a', 'SK': 'b', 'n': 1}").withIndexes(List.of(new Index("GSI1", Key.of("G", "PK"))));
        Exported exported = Exported.from(modelOf(app));
        assertThat(exported.at("")).isEqualTo(Json.MAPPER.readTree(json("""
        {'ModelName': 'Test',
         'ModelMetadata': {'Author': '', 'DateCreated': 'Jun 04, 2020, 04:20 PM', 'Description': '',
           'DateLastModified': 'Jun 04, 2020, 04:20 PM', 'AWSService': 'Amazon DynamoDB', 'Version': '3.0'},
         'DataModel': [{'TableName': 'App', %s,
           'NonKeyAttributes': [{'AttributeName': 'n', 'AttributeType': 'N'}, {'AttributeName': 'G', 'AttributeType': 'S'}],
           'GlobalSecondaryIndexes': [{'IndexName': 'GSI1', 'Projection': {'ProjectionType': 'ALL'}, 'KeyAttributes': {
             'PartitionKey': {'AttributeName': 'G', 'AttributeType': 'S'},
             'SortKey': {'AttributeName': 'PK', 'AttributeType': 'S'}}}],
           'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': 'b'}, 'n': {'N': '1'}}],
           'DataAccess': {'MySql': {}}, 'BillingMode': 'PAY_PER_REQUEST'}]}""".formatted(PK_AND_SK))));
        assertThat(exported.notes()).isEmpty();
    }

    @Test
    void aRandomModelComesBackWithItsTablesIndexesAndItems() {
        for (long seed = 0; seed < 30; seed++) {
            Model model = new RandomModels(seed).model();
            assertThat(Sample.of(Exported.from(model).importedAgain().model()).tables().stream()
                            .map(LoadedTable::table)
                            .map(WorkbenchExportTest::inOrder)
                            .toList())
                    .as("seed %d", seed)
                    .usingRecursiveComparison()
                    .withEqualsForType(Item::equals, Item.class)
                    .ignoringFields("workbench", "facets.workbench")
                    .isEqualTo(model.tables().stream()
                            .map(WorkbenchExportTest::inOrder)
                            .toList());
        }
    }

    @Test
    void aFacetKeepsItsAliasesAndListsOnlyWhatTheTableDeclares() {
        Model model = app(PK_AND_SK, """
        'NonKeyAttributes': [{'AttributeName': 'old', 'AttributeType': 'S'}],
        'TableFacets': [{'FacetName': 'F', 'KeyAttributeAlias': {'PartitionKeyAlias': 'USER#<id>'},
          'NonKeyAttributes': ['old'], 'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': 'b'}, 'old': {'S': 'x'}}]}]""").model();
        Table stored = Sample.of(model).tables().getFirst().table();
        Exported exported = Exported.from(modelOf(TableEdits.renameAttribute(stored, "old", "new")));
        JsonNode facet = exported.at("/DataModel/0/TableFacets/0");
        assertThat(facet.get("KeyAttributeAlias"))
                .hasToString(json("{'PartitionKeyAlias':'USER#<id>','SortKeyAlias':'SK'}"));
        assertThat(facet.get("DataAccess")).hasToString(json("{'MySql':{}}"));
        assertThat(facet.get("NonKeyAttributes").valueStream().map(JsonNode::asString))
                .contains("new")
                .isSubsetOf(exported.at("/DataModel/0/NonKeyAttributes").findValuesAsString("AttributeName"));
    }

    @Test
    void aRemovedSortKeyDoesNotComeBackWithoutAName() {
        Model model =
                app(PK_AND_SK.replace("'SK',", "'SK', 'MapFunction': {},")).model();
        Exported exported = Exported.from(model.withTable(
                "App", table -> TableEdits.setKey(table, table.key().withSort(List.of()))));
        assertThat(exported.at("/DataModel/0/KeyAttributes").propertyNames()).containsExactly("PartitionKey");
        assertThat(exported.notes()).singleElement().asString().contains("sort key that is no longer there");
    }

    @Test
    void everyDeclarationHasANameAndAType() {
        Exported exported = Exported.from(app(PK_AND_SK, "'NonKeyAttributes': [{'AttributeName': 'a'}, 'b', 'c']")
                .model());
        assertThat(exported.at("/DataModel/0/NonKeyAttributes"))
                .hasToString(json("[{'AttributeName':'a','AttributeType':'S'}]"));
        assertThat(exported.notes()).singleElement().asString().endsWith(json("without an AttributeName ('b', 'c')"));
    }

    @Test
    void whatTheFormatCannotHoldIsReported() {
        Table app = table(
                        "{'PK': 'a', 'SK': '1', 'v': 1}", "{'PK': 'a', 'SK': '2', 'v': 'x'}", "{'PK': 'a', 'SK': '2'}")
                .withDescription("Words")
                .withIndexes(List.of(
                        new Index("Local", Key.of("PK", "L")).withLocal(true),
                        new Index("Multi", new Key(List.of("A", "B"), List.of()))));
        Exported exported = Exported.from(modelOf(app, table().withName("x")));
        assertThat(exported.at("/DataModel")).hasSize(1);
        assertThat(exported.at("/DataModel/0/TableData")).hasSize(2);
        assertThat(exported.at("/DataModel/0/GlobalSecondaryIndexes").findValuesAsString("IndexName"))
                .containsExactly("Local");
        assertThat(exported.notes()).hasSize(6);
        assertThat(String.join("\n", exported.notes()))
                .contains(
                        "same key (a / 2)",
                        "no description",
                        "multi-attribute key (Multi)",
                        "global one (Local)",
                        "v holds values of the types [N, S]",
                        "x: DynamoDB would refuse it");
    }

    @Test
    void entitiesAreReportedOnlyOnceAnImportWouldNotDrawThemAgain() {
        Model model = app(PK_AND_SK, """
        'TableData': [{'PK': {'S': 'USER#1'}, 'SK': {'S': 'PROFILE'}}, {'PK': {'S': 'USER#1'}, 'SK': {'S': 'ORDER#7'}}]""").model();
        assertThat(model.entities()).hasSize(2);
        assertThat(Exported.from(model).notes()).isEmpty();
        assertThat(Exported.from(model.withEntity("Order", order -> order.withDescription("A purchase")))
                        .notes())
                .singleElement()
                .asString()
                .contains("no entities")
                .endsWith("(Order)");
    }

    @Test
    void patternsAndScaleAreReported() {
        assertThat(String.join(
                        "\n",
                        Exported.from(Models.open("sample:instagram").model()).notes()))
                .contains("no entities", "Access patterns are not written", "no production scale");
    }

    /** An import gathers the items of each entity. */
    private static Table inOrder(Table table) {
        return table.withEachList(items -> items.stream()
                .sorted(Comparator.comparing(
                        item -> item.only(table.key().names()).toString()))
                .toList());
    }
}
