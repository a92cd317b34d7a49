package dev.keyloom.ui;

import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.design;
import static dev.keyloom.forecast.Declared.figure;
import static dev.keyloom.forecast.Declared.sample;
import static dev.keyloom.forecast.Declared.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Model;
import dev.keyloom.model.file.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
    @TempDir
    Path folder;

    @Test
    void aHotCounterIsShardedInOneClickAndStopsThrottling() throws IOException {
        try (var app = new App(folder, "sample:counters")) {
            app.press("Shortcut+5")
                    .click("#scale-B-increment")
                    .await("#advice", "4 shards of Total keep each at 62.5%");
            assertThat(app.text("#heat-card")).contains("250% COUNT#p1 / TOTAL");
            assertThat(app.text("#shard-card"))
                    .contains("Under the limit: 3 (1.5 RCU a read). Under 70%: 4 (2 RCU a read).");
            app.screenshot("scale");
            app.click("#run-experiment").await("#simulation-card", "B: increment");
            assertThat(app.text("#simulation-card")).containsPattern("B: increment \\S+ \\S+ \\S+ \\((60|59\\.)");

            app.click("#take-advice").await("#inspector", "62.5% of its limit");

            assertThat(app.text("#simulation-card")).containsPattern("B: increment (\\S+) \\1 0 0");
            assertThat(app.text("#status-examples")).isEqualTo("7 of 7 examples pass");
            assertThat(app.click("Compare").text("#compare-card")).contains("B: get total 0.5 RCU, $0.82 2 RCU, $3.29");
            assertThat(app.click("#undo").text("#compare-card")).contains("The two are alike");
            app.click("Experiments").click("#race").await("#race-card", "Atomic add 800 800 0");
            assertThat(app.text("#race-card")).contains("Read, add, save ends at 8. Atomic add ends at 9.");
        }
    }

    @Test
    void theAdviceIsInSightBeneathThePatternsFindingsWhoseEvidenceUnfolds() {
        try (var app = new App(folder, "sample:counters")) {
            app.bySystem(window -> window.setHeight(720))
                    .press("Shortcut+5")
                    .click("#scale-B-increment")
                    .await("#advice", "4 shards");
            assertThat(app.isInSight("#take-advice")).isTrue();
            assertThat(app.text("#inspector"))
                    .contains("hot-item", "non-idempotent-counter")
                    .doesNotContain("Shard it");

            assertThat(app.click("#finding-details-0").text("#inspector")).contains("Shard it", "$818.80 → $821.26");
            assertThat(app.click("#findings-fold").text("#findings")).isEqualTo("FINDINGS List them");
            double height = app.fromWindow(window ->
                    window.getScene().lookup("#findings").getLayoutBounds().getHeight());
            assertThat(height).as("the room of one line").isLessThan(50);
            assertThat(app.press("Shortcut+Shift+F").text("#findings")).contains("hot-item");
        }
    }

    @Test
    void theInputsMarkWhatIsSelectedAndAStrayClickKeepsAForm() {
        try (var app = new App(folder, "sample:counters")) {
            app.press("Shortcut+5").click("Inputs").click("#scale-Shard");
            boolean isMarked = app.fromWindow(window -> window.getScene()
                    .lookup("#scale-Shard")
                    .getPseudoClassStates()
                    .contains(PseudoClass.getPseudoClass("current")));
            assertThat(isMarked).isTrue();

            assertThat(app.command("generate data").click("#status-items").shows("#generate-card"))
                    .isTrue();
            assertThat(app.press("Esc").shows("#generate-card")).isFalse();
        }
    }

    @Test
    void theChartAndItsNotesStayWhenTheAdviceIsTaken() throws IOException {
        Model viral = with(sample("instagram"), "Photo", old -> old.withHottestShare(figure(0.4)))
                .withPattern("Like photo", old -> old.withRate(old.rate().withPerSecond(figure(2000))));
        try (var app = new App(folder, saved(viral))) {
            app.press("Shortcut+5").await("#shard-card", "How many shards for likesCount?");
            assertThat(app.text("#shard-card")).contains("now", "plain read");

            app.click("#use-shards").await("#shard-card", "3 shards in use");
            assertThat(app.text("#shard-card"))
                    .contains("How many shards for likesCount?", "plain read", "still takes");
            app.click("#shards-8").await("#shard-card", "Use 3 shards");
        }
    }

    @Test
    void aNarrowWindowCutsNothingOfTheBill() throws IOException {
        Model large = counted(design("tenants"), "Ticket", 2e9)
                .withPattern(
                        "Tickets of a tenant",
                        old -> old.withName("List all the tickets that one tenant has ever had"));
        try (var app = new App(folder, saved(large))) {
            app.press("Shortcut+5").await("#offers-card", "too little for the peak: tickets has 30,000 RU/s");

            assertThat(Stream.of("#money-card", "#offers-card", "#storage-card").map(app::text))
                    .noneMatch(text -> text.contains("..."));
        }
    }

    @Test
    void theCardStaysToSayWhereGeneratedItemsFallShort() throws IOException {
        Model oversized = with(design("sensors"), "Device", old -> old.withBytes(figure(500_000)));
        try (var app = new App(folder, saved(oversized))) {
            assertThat(app.command("generate data")
                            .await("#generate-state", "new sandbox")
                            .text("#generate-card"))
                    .doesNotContain("cannot be undone");
            app.fill("#generate-items", "20").press("Enter").await("#generate-card", "Device declares 488.3 KB");

            assertThat(app.click("Close").text("#status-items")).isEqualTo("20 items in the sandbox");
            assertThat(app.command("generate data").text("#generate-state")).contains("cannot be undone");
        }
    }

    @Test
    void theBillFollowsEveryInput() throws IOException {
        try (var app = new App(folder, "sample:instagram")) {
            app.click("#status-monthly").click("Compare").click("#compare-pin").click("Inputs");
            app.fill("#input-skew-Photo", "40%")
                    .press("Enter")
                    .fill("#input-peak-Like-photo", "2k")
                    .press("Enter")
                    .fill("#input-count-Follow", " ")
                    .press("Enter");
            app.screenshot("scale-inputs");
            assertThat(app.text("#status-monthly")).startsWith("at least $");
            assertThat(app.fill("#input-skew-User", "much").press("Enter").text("#inputs-entities"))
                    .contains("Expected a number");

            app.press("Esc").click("Forecast").await("#shard-card", "How many shards for likesCount?");

            assertThat(app.text("#tile-hottest")).contains("164%");
            assertThat(app.text("#forecast-missing")).contains("the count of Follow");
            assertThat(app.click("Compare").text("#compare-card"))
                    .contains("PINNED", "Like photo 5 WCU, $615.94 5 WCU, $4,106");
        }
    }

    @ParameterizedTest
    @CsvSource({"sample:counters, PRODUCT#p1, PRODUCT#p1, Partition 1", "sample:cosmicworks, c1, c, Partition 3"})
    void generatedItemsAreSeenCollapsedBySizeAndOnAMap(String sample, String least, String largest, String partition)
            throws IOException {
        try (var app = new App(folder, sample)) {
            app.click("#tab-scale")
                    .click("#generate")
                    .fill("#generate-items", "20k")
                    .press("Tab")
                    .click("#confirm-generate")
                    .await("#status-items", "20,000 items in the sandbox");

            assertThat(app.click("#zoom")
                            .click("Collapsed")
                            .texts("#collections")
                            .getFirst())
                    .isEqualTo(least);
            assertThat(app.press("End").texts("#collections")).doesNotContain(least);
            assertThat(app.click("#zoom").click("By size").texts("#collections").getFirst())
                    .startsWith(largest);
            String largestKey = app.texts("#collections").getFirst();
            app.click("#zoom").click("Map").await("#map", largestKey);
            app.screenshot("map");
            assertThat(app.click(partition).text("#partitions-status")).startsWith("The largest of partition");
            String first = app.texts("#collections").getFirst();

            assertThat(app.press("Enter").collections()).anyMatch(collection -> collection.startsWith(first));
        }
    }

    @Test
    void aFewItemsGoIntoTheSampleAsOneEdit() {
        try (var app = new App(folder, "sample:shop")) {
            String before = app.text("#status-items");

            assertThat(app.command("generate data").click("#generate-sample").text("#status-items"))
                    .isNotEqualTo(before);
            assertThat(app.click("#undo").text("#status-items")).isEqualTo(before);
        }
    }

    @Test
    void anInputThatTheForecastLacksLinksToItsPlace() throws IOException {
        Model uncounted = with(sample("instagram"), "Follow", old -> old.withCount(Optional.empty()));
        try (var app = new App(folder, saved(uncounted))) {
            app.command("pattern list followers")
                    .press("Shortcut+5")
                    .await("#inspector", "without the count of Follow");

            assertThat(app.click("#declare-input").text("#name")).isEqualTo("Follow");
        }
    }

    private String saved(Model model) throws IOException {
        return Files.writeString(folder.resolve("design.keyloom.json"), ModelText.write(model))
                .toString();
    }
}
