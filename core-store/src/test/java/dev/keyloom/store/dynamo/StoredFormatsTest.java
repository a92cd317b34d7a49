package dev.keyloom.store.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.TableDefinition;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.table.TableSettings;
import dev.keyloom.store.dynamo.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFormatsTest {
    @Test
    void aFileOfFormatOneOpensWholeAndCanBeWrittenTo(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("old.store");
        try (InputStream old = getClass().getResourceAsStream("/format-1.store")) {
            Files.copy(old, file);
        }
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            engine.write(new Write.PutItem(Fixtures.TABLE, Fixtures.item("{'pk': 'b', 'sk': 1, 'colour': 'red'}")));
        }
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            assertThat(engine.page(new Scan(Source.of(Fixtures.TABLE))).items())
                    .hasSize(3)
                    .contains(Fixtures.key("a", 2));
            assertThat(engine.page(new Scan(new Source(Fixtures.TABLE, "ByColour")))
                            .items())
                    .extracting(item -> item.get("pk"))
                    .containsExactlyInAnyOrder(Value.of("a"), Value.of("b"));
        }
    }

    @Test
    void everySettingOfATableOutlastsTheProcess(@TempDir Path folder) {
        Instant now = Instant.parse("2027-01-02T03:04:05.678Z");
        TableSettings settings = TableSettings.plain(now)
                .withBilling(new Billing(false, Map.of(Billing.TABLE, new Billing.Units(3, 4))))
                .with(TableSettings.Feature.DELETION_PROTECTION, true)
                .withTags(Map.of("team", "shop"))
                .withTimeToLive("expires")
                .withStream(ChangeStream.Images.KEYS_ONLY, 0, now)
                .withStream(ChangeStream.Images.NEW_IMAGE, 7, now);
        var table = new TableDefinition(new TableSchema(Fixtures.TABLE, Fixtures.KEY), settings);
        try (Dynamo engine = Dynamo.open(folder.resolve("new.store"), InstantSource.fixed(now))) {
            engine.catalog().create(table);
        }
        try (Dynamo engine = Dynamo.open(folder.resolve("new.store"), InstantSource.fixed(now))) {
            assertThat(engine.catalog().describe(Fixtures.TABLE)).isEqualTo(table);
        }
    }
}
