package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Examples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaygroundTest {
    @TempDir
    Path folder;

    @Test
    void aTableWithoutASortKeyIsOfferedNoSortCondition() {
        try (var app = new App(folder)) {
            app.click("#welcome-new").click("#tab-playground").click("Request form");
            assertThat(app.shows("#sort-test")).isTrue();
            app.click("Table1").click(".key-row .icon-button");
            assertThat(app.shows("#sort-test")).isFalse();
        }
    }

    @Test
    void aWrongStatementIsUnderlinedWhereItIsWrong() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("#tab-playground").fill("#statement", "SELECT * FROM Shop WHERE PK = 42 AND total > 1");
            assertThat(app.underlined()).isEqualTo("PK = 42");
            assertThat(app.text("#statement-refusal")).contains("data type should match");
            app.type("0");
            assertThat(app.underlined()).isEqualTo("PK = 42");
        }
    }

    @Test
    void tablesAndKeysFromTheDataAreCompleted() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("#tab-playground").fill("#statement", "select * from sh");
            assertThat(app.texts("#suggestions"))
                    .containsExactly("\"Shop\"", "table", "\"Shop\".\"GSI1\"", "index", "\"Shop\".\"GSI2\"", "index");
            app.press("Up", "Enter").type(" where GSI2PK = 'OPEN#pl").press("Tab");
            assertThat(app.rows("returned")).containsExactly("OPEN#placed, 2026-12-29T13:30:00Z");
            app.click("JSON");
            assertThat(app.text("#result-json")).contains("\"total\"", "64").doesNotContain("status");
        }
    }

    @Test
    void aWriteRunsOnlyOnCommandAndIsOneUndoableEdit() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("#tab-playground").fill("#statement", "INSERT INTO Shop VALUE {'PK': 'A', 'SK': 'B'}");
            assertThat(app.text("#status-items")).isEqualTo("37 items");

            app.press("Shortcut+Enter");
            assertThat(app.text("#status-items")).isEqualTo("38 items");
            assertThat(app.text("#figures")).startsWith("1 item changed 1 WCU");
            assertThat(app.rows("returned")).containsExactly("A, B");
            app.press("Shortcut+Z");
            assertThat(app.text("#status-items")).isEqualTo("37 items");
            app.press("Shortcut+Enter");

            app.click("#run");
            assertThat(app.text("#statement-refusal")).isEqualTo("Duplicate primary key exists in table");
            app.click("#undo");
            assertThat(app.text("#status-items")).isEqualTo("37 items");

            app.fill("#statement", "SELECT * FROM Shop ")
                    .click("#history")
                    .click("INSERT INTO Shop VALUE {'PK': 'A', 'SK': 'B'}");
            assertThat(app.text("#figures")).isEqualTo("A write waits for Run");
        }
    }

    @Test
    void theFormQueriesPageByPage() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("#tab-playground")
                    .click("Request form")
                    .fill("#form-PK", "ORDER#1042")
                    .fill("#form-SK", "LINE#");
            app.fill("#form-Filter", "price > :least");
            assertThat(app.text("#statement-refusal")).isEqualTo("Fill in :least");
            app.fill("#form-least", "20").fill("#form-Limit", "2").click("Descending");
            assertThat(app.text("#figures")).isEqualTo("1 returned 2 read 1 partition 0.5 RCU Read page 2");
            app.click("Read page 2");
            assertThat(app.text("#figures")).isEqualTo("2 returned 3 read 1 partition 1 RCU");
        }
    }

    @Test
    void theFormRunsATransactionWholeOrNotAtAll() {
        try (var app = new App(folder, Examples.looseShop())) {
            app.click("#tab-playground")
                    .click("Request form")
                    .click("#form-call")
                    .click("TransactWriteItems");
            app.fill("#form-PK", "PRODUCT#kettle")
                    .fill("#form-SK", "STOCK#north")
                    .fill("#form-Update", "ADD quantity :less")
                    .fill("#form-less", "-1");
            app.click("#add-action").click("#form-verb").click("Check");
            app.fill("#form-PK", "CUSTOMER#zed")
                    .fill("#form-SK", "CUSTOMER#zed")
                    .fill("#form-Condition", "attribute_exists(PK)")
                    .click("#run");
            assertThat(app.text("#statement-refusal"))
                    .endsWith("nothing was written. Action 2: The conditional request failed");
            assertThat(app.title()).isEqualTo("Shop - Keyloom");

            app.fill("#form-PK", "CUSTOMER#bo").fill("#form-SK", "CUSTOMER#bo").click("#run");
            // Two units for each action, and one for the stock's entry in GSI1.
            assertThat(app.text("#figures")).startsWith("1 item changed 5 WCU");
        }
    }
}
