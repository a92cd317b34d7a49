package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.ui.guide.Tutorial;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewcomerTest {
    @TempDir
    Path folder;

    /** A click, a typed text and a key each count as one action. */
    @Test
    void aKeyIsChangedItsFindingFixedAndTheDesignExportedInSevenActions() throws IOException {
        Path template = folder.resolve("instagram.template.json");
        try (var app = new App(folder)) {
            app.click("#welcome-Instagram").click(App.cell(1, 2)).type("PHOTO").press("Enter");
            assertThat(app.text("#findings")).contains("key-not-unique", "Add photoId to SK");

            assertThat(app.text("#status-findings")).isEqualTo("1 finding");
            app.click(".fix");
            assertThat(app.text("#status-findings")).isEqualTo("No findings");
            assertThat(app.text("#status-examples")).isEqualTo("24 of 24 examples pass");

            app.click("#export")
                    .choosing(template)
                    .click("#export-cloudformation")
                    .await("#notice", "Exported");
        }
        assertThat(template).content().contains("AWS::DynamoDB::Table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SINGLE_TABLE | Untitled    | Name the terms         | 9
            RELATIONAL   | CosmicWorks | See what it costs now  | 10
            COUNTERS     | counters    | Meet the three designs | 7
            """)
    void aTutorialOpensItsModelAndIsReadToItsEnd(Tutorial tutorial, String model, String first, int steps)
            throws IOException {
        try (var app = new App(folder)) {
            assertThat(app.click(tutorial.title()).text("#guide")).startsWith("Step 1 of " + steps + " " + first);
            assertThat(app.title()).containsIgnoringCase(model);
            assertThat(app.click("#guide-next").click("#guide-back").text("#guide"))
                    .contains(first);
            for (int step = 1; step < steps; step++) {
                assertThat(app.click("#guide-next").text("#guide-text")).doesNotContain("*", "`");
            }
            assertThat(app.click("Finish").shows("#guide")).isFalse();
        }
    }
}
