package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyAsCodeFlowTest {
    @TempDir
    Path folder;

    @Test
    void aPatternAndAStatementAreCopied() {
        try (var app = new App(folder, "sample:instagram")) {
            app.press("Shortcut+2")
                    .click(App.cell(1, 0))
                    .click("#copy-chart")
                    .click("This pattern in Python")
                    .await("#notice", "Copied as Python");
            assertThat(app.clipboard()).contains("def get_user(db: Database, *, username: str) -> User | None:");

            app.press("Shortcut+4", "Shortcut+A")
                    .type("SELECT * FROM Instagram")
                    .click("#copy-request-code")
                    .click("TypeScript")
                    .await("#notice", "Copied as TypeScript");
            assertThat(app.clipboard()).contains("db.execute(\"SELECT * FROM Instagram\", [])");

            app.press("Shortcut+4", "Shortcut+A")
                    .type("SELECT")
                    .click("#copy-request-code")
                    .click("Java")
                    .await("#notice", "Nothing was copied");
        }
    }
}
