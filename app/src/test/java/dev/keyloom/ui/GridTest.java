package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Examples;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Partitions grid as a spreadsheet. */
class GridTest {
    @TempDir
    Path folder;

    @Test
    void aValueThatDynamoDbWouldRefuseStaysInTheEditorWithTheReason() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.doubleClick("ADDRESS#work").type("ADDRESS#home").press("Enter");
            assertThat(app.text(".cell-refusal"))
                    .startsWith("Another item already has the key CUSTOMER#ana / ADDRESS#home");
            app.click("dripper");
            assertThat(app.text("#cell-editor")).isEqualTo("ADDRESS#home");

            app.press("Esc").doubleClick("22.5").type("cheap").press("Enter");
            assertThat(app.text(".cell-refusal")).contains("cannot be converted to a numeric value: cheap");

            app.press("Esc");
            assertThat(app.title()).isEqualTo("Shop - Keyloom");
        }
    }

    @Test
    void theSelectionFollowsAnItemToItsNewCollection() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("ADDRESS#work").press("Left").type("CUSTOMER#cy").press("Enter");
            assertThat(app.rows("marked")).containsExactly("CUSTOMER#cy, ADDRESS#work");
            app.press("Shortcut+Z");
            assertThat(app.rows("marked")).containsExactly("CUSTOMER#ana, ADDRESS#work");
        }
    }

    @Test
    void rowsAreCopiedToAndPastedFromASpreadsheet() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("ADDRESS#home").press("Shift+Down", "Shortcut+C");
            assertThat(app.clipboard().lines())
                    .containsExactly(
                            "PK\tSK\ttype\tstreet\tcity\tpreferred",
                            "CUSTOMER#ana\tADDRESS#home\tAddress\t12 Harbour Row\tPorto\ttrue",
                            "CUSTOMER#ana\tADDRESS#work\tAddress\t4 Mill Lane\tPorto\tfalse");

            app.copyToClipboard(
                            "PK\tSK\tcity\r\nCUSTOMER#ana\tADDRESS#cabin\tBraga\r\nCUSTOMER#bo\tADDRESS#home\tLund\r\n")
                    .press("Shortcut+V");
            assertThat(app.rows()).startsWith("CUSTOMER#ana, ADDRESS#cabin");
            assertThat(app.texts("#grid"))
                    .contains("Braga", "Lund", "88 Birch Way")
                    .doesNotContain("Uppsala");
        }
    }

    @Test
    void itemsThatKeyloomCopiedPasteBackWithAllTheirTypes() {
        Path file = folder.resolve("types.keyloom.json");
        Item item = ValueText.item("""
                {"PK": {"S": "a"}, "SK": {"S": "b"}, "set": {"NS": ["1"]}, "digit": {"S": "5"}, "empty": {"S": ""},
                 "map": {"M": {"inner": {"SS": ["z"]}}}}""");
        Disk.write(
                file,
                ModelWriter.write(new Model(
                        "Types", List.of(new Table("Types", Key.of("PK", "SK")).withItems(List.of(item), List.of())))));
        try (var app = new App(folder, file.toString())) {
            app.click("b")
                    .command("copy items")
                    .press("Delete")
                    .click("Paste rows")
                    .press("Shortcut+S");
        }
        assertThat(Models.open(file).model().tables().getFirst().items()).containsExactly(item);
    }

    @Test
    void markedRowsAreDeletedAsOneEdit() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("ADDRESS#home").press("Shift+Down", "Shift+Down", "Delete");
            assertThat(app.rows()).startsWith("CUSTOMER#bo, ADDRESS#home");
            app.press("Shortcut+Z");
            assertThat(app.text("#status-items")).isEqualTo("37 items");
        }
    }

    @Test
    void theInspectorEditsAnItemAndSaveTakesWhatIsStillBeingTyped() {
        Path file = folder.resolve("shop.keyloom.json");
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("ADDRESS#work").fill("#item-value-4", "perhaps").press("Enter");
            assertThat(app.text("#inspector")).contains("preferred: A boolean is true or false");
            app.press("Esc").fill("#item-value-3", "Faro").choosing(file).press("Shortcut+S");
        }
        assertThat(file)
                .content()
                .contains(
                        "\"street\": {\"S\": \"4 Mill Lane\"}, \"city\": {\"S\": \"Faro\"}, \"preferred\": {\"BOOL\": false}");
    }

    @Test
    void aLargeTableTakesNoMoreNodesThanTheScreenShows() {
        List<Item> items = IntStream.range(0, 50_000)
                .mapToObj(number ->
                        Item.of("PK", Value.of("P#%05d".formatted(number / 10)), "SK", Value.of("S#" + number % 10)))
                .toList();
        Path file = folder.resolve("large.keyloom.json");
        Disk.write(
                file,
                ModelWriter.write(new Model(
                        "Large", List.of(new Table("Large", Key.of("PK", "SK")).withItems(items, List.of())))));
        try (var app = new App(folder, file.toString())) {
            app.scroll(3);
            assertThat(app.rows().getFirst()).isNotEqualTo("P#00000, S#0");
            app.click("#jump").type("P#03141 S#5");
            assertThat(app.rows("marked")).containsExactly("P#03141, S#5");
            app.press("Enter", "Shortcut+End");
            assertThat(app.rows().getLast()).isEqualTo("P#04999, S#9");
            assertThat(app.nodesInGrid()).isLessThan(600);
        }
    }
}
