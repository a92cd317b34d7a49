package dev.keyloom.ui;

import static dev.keyloom.ui.App.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Examples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EntitiesTest {
    private static final int PHOTO = 1;
    private static final int LIKE = 2;

    @TempDir
    Path folder;

    @Test
    void theSampleRegroupsAsATemplateIsTypedAndEscapeTakesItAllBack() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click(cell(PHOTO, 1)).type("USER#{us");
            assertThat(app.texts("#chart-hints")).containsSubsequence("username", "USER#ana", "re-keys 5 items");
            app.screenshot("entities");
            app.press("Tab");
            assertThat(app.collections()).anyMatch(collection -> collection.startsWith("USER#ana: 4 items"));

            app.press("Esc");
            assertThat(app.collections()).anyMatch(collection -> collection.startsWith("UP#ana: 3 items"));
            assertThat(app.title()).isEqualTo("Instagram - Keyloom");
        }
    }

    @Test
    void attributesAreTypedAsAListAndAnEmptyTableOffersMadeUpItems() {
        try (var app = new App(folder)) {
            app.click("New model for DynamoDB").type("Tenant").press("Enter").click(cell(0, 0));
            app.click("#new-attribute")
                    .type("tenantId: ulid, seats: number, plan")
                    .press("Enter");
            assertThat(app.text("#inspector")).contains("tenantId ULID seats number plan string");

            app.click("#take-keys-0").click("Make up a few");
            assertThat(app.collections()).isNotEmpty().allMatch(collection -> collection.startsWith("TENANT#"));
        }
    }

    @Test
    void itemsThatGetOneKeyAreAllShownAndOneUndoPartsThemAgain() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.enter(PHOTO, 2, "P").click(cell(PHOTO, 0));
            assertThat(app.rows("collides")).containsExactly("UP#ana, P", "UP#ana, P", "UP#ana, P");
            assertThat(app.text("#findings")).contains("3 items have the key UP#ana / P", "Photo 1");
            assertThat(app.text(cell(PHOTO, 2))).contains("3 items have the key");
            app.command("dark theme").screenshot("collision");

            app.press("Shortcut+Z");
            assertThat(app.text("#status-items")).isEqualTo("28 items");
            assertThat(app.title()).isEqualTo("Instagram - Keyloom");
        }
    }

    @Test
    void aTemplateThatNamesNoAttributeIsMarkedAndSavedAndCanBeMended() {
        Path file = folder.resolve("m.keyloom.json");
        try (var app = new App(folder, "sample:instagram")) {
            app.enter(LIKE, 4, "L#{at}").choosing(file).press("Shortcut+S");
            assertThat(app.text(cell(LIKE, 4))).contains("Like has no");
            assertThat(app.text("#findings")).contains("Like.GSI1SK Like has no attribute at");
            assertThat(Models.open(file).model().entity("Like").orElseThrow().keys())
                    .containsEntry("GSI1SK", "L#{at}");

            app.click(cell(LIKE, 0)).click("#declare");
            assertThat(app.text(cell(LIKE, 4))).doesNotContain("Like has no");
        }
    }

    @Test
    void anItemShowsItsKeysApartAndAKeyCellEditsTheAttributeBehindIt() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("#jump").type("USER#dee").press("Enter");
            assertThat(app.texts("#inspector"))
                    .containsSubsequence(
                            "User", "ATTRIBUTES", "username", "dee", "AS STORED", "PK", "USER#dee", "SK", "USER#dee");
            app.click("Typed");
            assertThat(app.text("#stored")).contains("followerCount {\"N\": \"0\"}");
            app.screenshot("instance");

            app.click("#jump").press("Enter", "Home").type("USER#al").press("Enter");
            assertThat(app.rows("marked")).containsExactly("USER#al, USER#al");
            app.type("x").press("Enter");
            assertThat(app.text(".cell-refusal")).contains("PK is built from USER#{username}");
        }
    }

    @Test
    void renamingAnAttributeLeavesEveryExamplePassing() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click(cell(LIKE, 0)).click("#inspector .plain");
            app.screenshot("attribute");
            app.fill("#name", "pic").press("Enter");
            assertThat(app.text(cell(LIKE, 1))).startsWith("PL# {pic}");
            assertThat(app.text("#status-examples")).isEqualTo("24 of 24 examples pass");
        }
    }

    @Test
    void theChartIsPastedFromASpreadsheetAndCopiedAsMarkdown() {
        try (var app = new App(folder)) {
            app.click("#welcome-new")
                    .copyToClipboard(
                            "Entity\tPK\tSK\r\nOrg\tORG#<org>\tORG#<org>\r\nMember\tORG#{org}\tUSER#{name}\r\n")
                    .press("Shortcut+V");
            app.click("#copy-chart").click("Markdown");
            assertThat(app.clipboard().lines())
                    .containsExactly(
                            "| Entity | PK | SK | In production |",
                            "|---|---|---|---|",
                            "| Org | ORG#{org} | ORG#{org} |  |",
                            "| Member | ORG#{org} | USER#{name} |  |");
            assertThat(app.text("#status-findings")).isEqualTo("No findings");
        }
    }

    @Test
    void looseItemsGetEntitiesOnRequestAndStayWhatTheyWere() {
        try (var app = new App(folder, Examples.looseShop())) {
            List<String> before = app.rows();
            app.click("#tab-entities").click("#infer-entities");
            assertThat(app.texts("#outline"))
                    .contains("Customer", "Address", "Order", "OrderLine", "Payment", "Shipment", "Product", "Stock");
            assertThat(app.shows("#infer-entities")).isFalse();
            assertThat(app.click("#tab-partitions").rows()).isEqualTo(before);
        }
    }

    @Test
    void theDiagramShowsEachRelationAndSelectsAnEntity() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("Diagram").click("#box-" + LIKE);
            assertThat(app.texts("#diagram .relation-name")).isNotEmpty();
            assertThat(app.texts("#diagram"))
                    .contains("User", "Photo", "Like", "Comment", "Follow", "followedUsername", "followingUsername");
            assertThat(app.text("#name")).isEqualTo("Like");
            app.screenshot("diagram");
        }
    }

    @Test
    void theIndexHoldsOnlyLikesAndFollowsAndANewItemGoesToItsEntity() {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("#tab-partitions").click("#source-switch .right-pill");
            assertThat(app.rows())
                    .hasSize(11)
                    .allMatch(row -> row.matches("PL#\\w+, LIKE#\\w+|FOLLOW#\\w+, FOLLOW#\\w+"));
            app.click("#add-item");
            assertThat(app.texts("#inspector"))
                    .containsSubsequence("New item", "User", "username")
                    .doesNotContain("GSI1PK");
        }
    }
}
