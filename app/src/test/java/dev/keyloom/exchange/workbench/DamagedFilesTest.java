package dev.keyloom.exchange.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Table;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Damage to one part of a file costs that part alone, and a sound file is not "repaired". */
class DamagedFilesTest {
    @TempDir
    Path folder;

    @Test
    void aMemberThatIsGivenTwiceHasItsLastValue() throws IOException {
        Opened opened = open("""
                "TableData": [{"id": {"S": "a"}, "n": {"N": "1"}, "n": {"N": "2"}}]""");
        assertThat(tableOf(opened).items()).containsExactly(Item.of("id", Value.of("a"), "n", Value.of(2)));
        assertThat(opened.report()).flatExtracting(Note::places).containsExactly("DataModel[0].TableData[0].n");
    }

    @Test
    void anIndexWithoutAKeyIsSetAside() throws IOException {
        Opened opened = open("""
                "GlobalSecondaryIndexes": [{"IndexName": "Broken", "KeyAttributes": {}}], "TableData": [{"id": {"S": "a"}}]""");
        assertThat(tableOf(opened).items()).hasSize(1);
        assertThat(tableOf(opened).workbench().json()).contains("Broken");
        assertThat(opened.report())
                .singleElement()
                .extracting(Note::text)
                .asString()
                .contains("\"PartitionKey\" is missing");
    }

    @Test
    void anEmptyIndexIsNotTakenForAMisspelling() throws IOException {
        Opened opened = open("""
                "GlobalSecondaryIndexes": [{"IndexName": "Sparse", "KeyAttributes": {"PartitionKey": {"AttributeName": "Status", "AttributeType": "S"}}}],
                "TableData": [{"id": {"S": "a"}, "status": {"S": ""}}]""");
        assertThat(tableOf(opened).indexes().getFirst().key().names()).containsExactly("Status");
        assertThat(tableOf(opened).items()).containsExactly(Item.of("id", Value.of("a"), "status", Value.of("")));
        assertThat(opened.report()).isEmpty();
    }

    @Test
    void aFacetThatListsDeclarationsIsExportedWithTheirNames() throws IOException {
        Opened opened = open("""
                "TableFacets": [{"FacetName": "F", "NonKeyAttributes": [{"AttributeName": "colour", "AttributeType": "S"}]}]""");
        JsonNode exported = Json.MAPPER.readTree(
                WorkbenchExport.write(opened.model(), Instant.EPOCH.atZone(ZoneOffset.UTC), new Report()));
        assertThat(exported.at("/DataModel/0/TableFacets/0/NonKeyAttributes")).hasToString("[\"colour\"]");
    }

    private Opened open(String members) throws IOException {
        String file = """
            {"ModelName": "M", "DataModel": [{"TableName": "Things",
              "KeyAttributes": {"PartitionKey": {"AttributeName": "id", "AttributeType": "S"}}, %s}]}
            """.formatted(members);
        return Models.open(Files.writeString(folder.resolve("model.json"), file));
    }

    private static Table tableOf(Opened opened) {
        return Sample.of(opened.model()).tables().getFirst().table();
    }
}
