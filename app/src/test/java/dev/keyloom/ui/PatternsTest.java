package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternsTest {
    @TempDir
    Path folder;

    @Test
    void aSelectedPatternLightsUpItsItemsAndPages() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("List likes");
            assertThat(app.rows("returned")).hasSize(3).allMatch(row -> row.matches("PL#\\w{26}, LIKE#\\w{26}"));
            assertThat(app.text("#partitions-status")).isEqualTo("3 items returned, of 3 read");
            app.screenshot("patterns");

            app.click("List followers");
            assertThat(app.rows("returned"))
                    .containsExactly("USER#bo, USER#bo", "USER#cy, USER#cy", "USER#dee, USER#dee");
            assertThat(app.text("#outcome")).isEqualTo("3 items, 2 requests, 2 RCU");

            app.click("List followed").click("Create photo");
            assertThat(app.isInSight(App.cell(2, 0))).isTrue();

            app.click("List comments");
            assertThat(app.text("#outcome")).startsWith("5 items");
            assertThat(app.rows("returned"))
                    .as("a descending query is shown from its topmost item")
                    .hasSize(5);
            assertThat(app.text("#inspector")).contains("The next page starts after PC#");
            assertThat(app.click("#next-page").text("#outcome")).startsWith("2 items");
        }
    }

    @Test
    void stepsThatAreWrittenByHandWinAndTheExamplesNotice() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("List likes").click("Steps");
            assertThat(app.text("#inspector"))
                    .contains("The table would order them by likingUsername, so GSI1 is used.");
            app.click("#write-steps").click("#edit-step-0").click("#set-on").click("The table");
            app.command("dark theme").screenshot("step");
            assertThat(app.text("#findings")).contains("wrong-order").doesNotContain("failed-example");
            assertThat(app.text("#inspector"))
                    .contains("Expected item 1 to have likingUsername 'cy', but it has 'dee'");

            app.click("#back").click("#derive-steps");
            assertThat(app.text("#status-examples")).isEqualTo("24 of 24 examples pass");
        }
    }

    @Test
    void aTransactionIsWrittenWithoutJsonAndAMissingParameterIsMarkedOnItsExample() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("Create photo")
                    .click("Steps")
                    .click("#write-steps")
                    .click("#edit-step-0")
                    .click("#set-kind")
                    .click("transaction");
            app.click("#add-action")
                    .click("#set-does")
                    .click("check")
                    .click("#set-entity")
                    .click("User");
            app.fill("#set-if", "exists")
                    .press("Enter")
                    .fill("#set-with", "username = :owner")
                    .press("Enter");
            app.screenshot("transaction");
            assertThat(app.text("#findings")).contains("Create photo needs the parameter owner");

            app.click("Show").fill("#parameter-owner", "dee").press("Enter");
            assertThat(app.text("#outcome")).isEqualTo("1 item written, 1 request, 4 WCU");
            assertThat(app.text("#findings")).doesNotContain("A new photo has no likes");
            app.screenshot("example");
        }
    }

    @Test
    void theLikeRequestShowsItsPlaceholdersAndIsRefusedWithoutOne() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("Like photo").click("#open-request").click(".request-form .right-pill");
            assertThat(app.texts(".request-form"))
                    .containsSubsequence("ADD #likesCount :v1", "#likesCount", "likesCount", ":v1", "{\"N\": \"1\"}");
            app.screenshot("request");
            app.fill("#form-v1", "");
            assertThat(app.text("#statement-refusal")).isEqualTo("Action 2: Fill in :v1");
        }
    }

    @Test
    void aWriteIsTriedOnAScratchCopyThatCanBeKept() {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("Create user").press("Shortcut+Enter");
            assertThat(app.rows("returned")).containsExactly("USER#eli, USER#eli");
            assertThat(app.title()).isEqualTo("Instagram - Keyloom");
            app.click("#jump").type("USER#eli").press("Enter", "Home", "Delete");
            assertThat(app.text("#notice")).isEqualTo("This is a scratch copy. Keep it or reset it first");

            app.click("#keep-scratch");
            assertThat(app.text("#status-items")).isEqualTo("29 items");
            assertThat(app.press("Shortcut+Z").text("#status-items")).isEqualTo("28 items");
        }
    }

    @Test
    void patternsArePastedByNameAndTheIntentIsChosenInTheInspector() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("#tab-patterns")
                    .copyToClipboard("Search comments\nCount photos\n")
                    .press("Shortcut+V")
                    .click("#pattern-filter")
                    .type("Count ph");
            app.click("#pattern-table .name-cell")
                    .press("Down")
                    .click("Intent")
                    .click("#set-to")
                    .click("read")
                    .click("#set-entity")
                    .click("Photo");
            assertThat(app.text("#inspector")).contains("No key finds every Photo");
            app.screenshot("intent");
            app.fill("#set-where", "username = 'ana'")
                    .press("Enter")
                    .click("#set-returns")
                    .click("Their count")
                    .click("Run");
            assertThat(app.text("#outcome")).startsWith("Total 3");
            assertThat(app.text("#findings")).contains("Search comments").doesNotContain("Count photos");
        }
    }
}
