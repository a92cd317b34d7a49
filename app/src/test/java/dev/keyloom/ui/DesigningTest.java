package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Examples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables, indexes and items, from nothing. */
class DesigningTest {
    @TempDir
    Path folder;

    @Test
    void aTableWithAnIndexAndAnItemIsBuiltWithoutTouchingJson() {
        Path file = folder.resolve("scores.keyloom.json");
        try (var app = new App(folder)) {
            app.click("#welcome-new").fill("#name", "Scores").press("Enter");
            app.fill("#partition-key-0", "player")
                    .press("Enter")
                    .fill("#sort-key-0", "game")
                    .press("Enter");
            app.click("#add-index").type("ByPoints").press("Enter");
            app.fill("#partition-key-0", "board")
                    .press("Enter")
                    .fill("#sort-key-0", "points")
                    .press("Enter");
            app.click("#sort-key-type-0")
                    .click("number")
                    .click("Include")
                    .type("country")
                    .press("Enter");
            assertThat(app.shows("Nothing in ByPoints")).isTrue();

            app.press("Shortcut+I")
                    .type("ana")
                    .press("Tab")
                    .type("chess")
                    .press("Tab")
                    .type("weekly")
                    .press("Tab")
                    .type("1200");
            app.click("#add-attribute")
                    .type("note")
                    .press("Tab")
                    .type("first win")
                    .press("Enter");
            assertThat(app.rows()).containsExactly("weekly, 1200");
            assertThat(app.texts("#grid")).contains("ana", "chess").doesNotContain("first win");
            app.choosing(file).press("Shortcut+S");
        }
        assertThat(file).hasContent("""
                {
                  "keyloom": 1,
                  "name": "scores",
                  "target": "dynamodb",
                  "tables": [
                    {
                      "name": "Scores",
                      "partitionKey": ["player"],
                      "sortKey": ["game"],
                      "keyTypes": {"points": "number"},
                      "indexes": [
                        {
                          "name": "ByPoints",
                          "partitionKey": ["board"],
                          "sortKey": ["points"],
                          "projection": ["country"]
                        }
                      ],
                      "items": [
                        {"player": {"S": "ana"}, "game": {"S": "chess"}, "board": {"S": "weekly"}, "points": {"N": "1200"}, "note": {"S": "first win"}}
                      ]
                    }
                  ]
                }
                """);
    }

    @Test
    void aDesignThatDynamoDbWouldRefuseIsAFindingAndLosesNothing() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.command("table shop").fill("#sort-key-0", "status").press("Enter");
            // Only the four orders have a status.
            assertThat(app.text("#status-items")).isEqualTo("4 items");
            assertThat(app.text("#findings")).contains("is not loaded. Missing the key status in the item");

            app.press("Shortcut+Z");
            assertThat(app.text("#status-items")).isEqualTo("37 items");
            assertThat(app.shows("#findings")).isFalse();

            app.fill("#name", "my shop").press("Enter");
            assertThat(app.shows("DynamoDB would refuse my shop")).isTrue();
        }
    }

    @Test
    void renamingAKeyFollowsThroughTheItems() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.command("table shop").fill("#partition-key-0", "owner").press("Enter");
            assertThat(app.text("#status-items")).isEqualTo("37 items");
            assertThat(app.texts("#grid")).contains("owner");
        }
    }

    @Test
    void aHalfWrittenItemWaitsWhileTheUserLooksElsewhere() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.press("Shortcut+I")
                    .type("CUSTOMER#dee")
                    .click("Porto")
                    .press("Shortcut+I")
                    .type("CUSTOMER#dee")
                    .press("Enter");
            assertThat(app.rows("marked")).containsExactly("CUSTOMER#dee, CUSTOMER#dee");
        }
    }

    @Test
    void saveAddsTheItemThatIsBeingWritten() {
        Path file = folder.resolve("shop.keyloom.json");
        try (var app = new App(folder, Examples.looseShop())) {
            app.press("Shortcut+I")
                    .type("A")
                    .press("Tab")
                    .type("B")
                    .click("#add-attribute")
                    .type("rank")
                    .press("Alt+Down")
                    .click("number")
                    .type("7");
            app.choosing(file).press("Shortcut+S");
        }
        assertThat(file)
                .content()
                .contains("{\"PK\": {\"S\": \"A\"}, \"SK\": {\"S\": \"B\"}, \"rank\": {\"N\": \"7\"}}");
    }

    @Test
    void anAttributeThatIsAddedToAnIndexKeyIsReadyToBeNamed() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.command("index gsi2")
                    .click("#add-partition-key")
                    .type("customer")
                    .press("Enter");
            assertThat(app.rows())
                    .containsExactly("OPEN#paid · bo, 2026-12-20T07:45:00Z", "OPEN#placed · cy, 2026-12-29T13:30:00Z");
        }
    }

    @Test
    void aDeletedIndexComesBackWithUndo() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.command("index gsi2").click("Delete index");
            assertThat(app.texts("#outline")).doesNotContain("GSI2");
            app.click("#undo");
            assertThat(app.collections())
                    .extracting(cell -> cell.substring(0, cell.indexOf(':')))
                    .containsExactly("OPEN#paid", "OPEN#placed");
        }
    }
}
