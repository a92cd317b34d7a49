package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationFlowTest {
    @TempDir
    Path folder;

    @Test
    void aPlanIsExportedAsAProgram() {
        try (var app = new App(folder, "sample:instagram")) {
            app.press("Shortcut+1")
                    .click(App.cell(0, 2))
                    .type("PROFILE")
                    .press("Enter", "Shortcut+6")
                    .click("Migration");

            app.choosing(folder.resolve("program")).click("#migration-export").await("#notice", "Exported to");

            assertThat(folder.resolve("program/src/plan.ts")).content().contains("SK: \"PROFILE\"");
        }
    }

    @Test
    void aChangedKeyIsPlannedAgainstTheSavedVersionAndCarriedOutOnTheSandbox() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("Sandbox")
                    .press("Shortcut+1")
                    .click(App.cell(0, 2))
                    .type("PROFILE")
                    .press("Enter");

            assertThat(app.click("Get user").text("#outcome")).startsWith("0 items");
            app.click("#show-migration");
            assertThat(app.text("#migration-steps"))
                    .contains("Copy", "User", "SK was USER#{username}, and is PROFILE", "1,000,000 items");
            assertThat(app.text("#migration-items")).contains("USER#ana", "PROFILE");
            app.screenshot("migration");
            assertThat(app.click("#migration-run").text("#question")).contains("Nothing is removed until");
            app.press("Enter").await("#notice", "Migrated the sandbox").await("#outcome", "1 item,");

            assertThat(app.text("#migration-empty")).contains("as in the sandbox");
            assertThat(app.shows("#show-migration")).isFalse();
            assertThat(app.click("Sample").text("#migration-steps")).contains("PROFILE");
        }
    }
}
