package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The day's work from end to end: open, look, query, edit, undo, save and open again. */
class MainJobTest {
    @TempDir
    Path folder;

    @Test
    void aModelIsOpenedQueriedEditedSavedAndOpenedAgain() throws IOException {
        Path file = folder.resolve("shop.keyloom.json");
        try (var app = new App(folder)) {
            app.click("#welcome-Shop");
            assertThat(app.title()).isEqualTo("Shop - Keyloom");

            app.click("#tab-partitions").click("#jump").type("ORDER#1042").press("Enter");
            assertThat(app.collections()).anyMatch(cell -> cell.startsWith("ORDER#1042: 7 items"));
            assertThat(app.rows())
                    .containsSequence(
                            "ORDER#1042, LINE#01",
                            "ORDER#1042, LINE#02",
                            "ORDER#1042, LINE#03",
                            "ORDER#1042, ORDER#1042",
                            "ORDER#1042, PAYMENT#01",
                            "ORDER#1042, SHIPMENT#01",
                            "ORDER#1042, SHIPMENT#02");
            app.screenshot("partitions");

            app.click("#source-switch .center-pill");
            assertThat(app.rows("marked")).containsExactly("PRODUCT#kettle, ORDER#2026-12-14T18:02:00Z");

            app.click("#tab-playground");
            assertThat(app.rows("returned"))
                    .containsExactly(
                            "PRODUCT#kettle, ORDER#2026-12-14T18:02:00Z", "PRODUCT#kettle, ORDER#2026-12-29T13:30:00Z");
            app.fill("#statement", "SELECT SK, product, quantity, price FROM \"Shop\"")
                    .press("Enter")
                    .type("WHERE PK = 'ORDER#1042' AND price > 20");
            assertThat(app.text("#figures")).isEqualTo("2 returned 7 read 1 partition 0.5 RCU");
            assertThat(app.rows("returned")).containsExactly("ORDER#1042, LINE#01", "ORDER#1042, LINE#02");
            assertThat(app.rows("thrown-away")).startsWith("ORDER#1042, LINE#03", "ORDER#1042, ORDER#1042");
            app.screenshot("playground");

            app.click("#jump").type("ORDER#1042 LINE#03").press("Enter", "Home", "Right", "Right", "Right", "Right");
            app.type("24.5").press("Enter");
            assertThat(app.text("#figures")).startsWith("3 returned");
            assertThat(app.title()).isEqualTo("* Shop - Keyloom");

            app.press("Shortcut+Z");
            assertThat(app.text("#figures")).startsWith("2 returned");
            assertThat(app.title()).isEqualTo("Shop - Keyloom");

            app.press("Shortcut+Shift+Z").choosing(file).press("Shortcut+S");
            assertThat(app.title()).isEqualTo("Shop (shop.keyloom.json) - Keyloom");
            assertThat(app.text("#status-saved")).isEqualTo("Saved");
            app.press("Shortcut+W");
            assertThat(app.hasEnded()).isTrue();
        }
        assertThat(Files.readAllLines(file))
                .filteredOn(line -> line.contains("24.5"))
                .singleElement()
                .asString()
                .contains("\"order\": 1042, \"number\": 3");

        try (var app = new App(folder)) {
            app.click("shop.keyloom.json").click("#jump").type("ORDER#1042 LINE#03");
            assertThat(app.texts("#inspector")).containsSubsequence("price", "24.5");
        }
    }

    @Test
    void theThemeChangesAtOnceAndIsRemembered() throws IOException {
        try (var app = new App(folder, "sample:shop")) {
            app.command("light theme");
            assertThat(brightnessOf(app, "light")).isGreaterThan(200);
            app.command("dark theme").click("#tab-playground");
            assertThat(brightnessOf(app, "dark")).isLessThan(60);
        }
        try (var app = new App(folder)) {
            assertThat(brightnessOf(app, "welcome-dark")).isLessThan(60);
        }
    }

    private static int brightnessOf(App app, String screenshot) throws IOException {
        return new Color(app.screenshot(screenshot).getRGB(20, 700)).getGreen();
    }
}
