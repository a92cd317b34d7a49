package dev.keyloom.run;

import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Index;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.RandomModels;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SampleTest {
    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anUpdatedSampleEqualsOneLoadedFromNothing(long seed) {
        var random = new RandomModels(seed);
        Sample sample = Sample.of(random.model());
        for (int step = 0; step < 40; step++) {
            Sample earlier = sample;
            Map<Source, List<String>> earlierRows = rowsOf(earlier);
            // Edits can come faster than loads, so a sample may skip a model.
            Model model = random.edited(step % 4 == 0 ? random.edited(sample.model()) : sample.model());
            sample = earlier.updatedTo(model);
            Sample fresh = Sample.of(model);
            assertThat(rowsOf(sample)).as("step %d", step).isEqualTo(rowsOf(fresh));
            assertThat(sample.database().tableNames())
                    .isEqualTo(fresh.database().tableNames());
            assertThat(sample.problems()).isEqualTo(fresh.problems());
            assertThat(rowsOf(earlier)).isEqualTo(earlierRows);
        }
    }

    @Test
    void ofTwoItemsWithOneKeyTheLaterIsAProblem() {
        Table app = table("{'PK': 'a', 'SK': '1', 'n': 2}", "{'PK': 'a', 'SK': '1', 'n': 1}");
        assertThat(Sample.of(modelOf(app)).problems())
                .containsExactly(
                        new Problem(Source.of("App"), app.items().getLast(), "An earlier item has the same key"));
    }

    @Test
    void aRefusedIndexLeavesTheTableLoaded() {
        Sample sample = Sample.of(modelOf(
                table("{'PK': 'a', 'SK': '1'}").withIndexes(List.of(new Index("x", Key.of("G", "H"))))));
        assertThat(sample.itemCount()).isOne();
        assertThat(sample.has(new Source("App", "x"))).isFalse();
        assertThat(sample.problems())
                .extracting(Problem::reason)
                .singleElement()
                .asString()
                .startsWith("A name needs 3 to 255 characters");
    }

    @Test
    void anAttributeNameThatIsNotValidUnicodeIsAProblem() {
        String half = String.valueOf(Character.MIN_HIGH_SURROGATE);
        Index projecting = new Index("GSI1", Key.of("G", "H")).withProjection(IndexProjection.including(List.of(half)));
        Model model = modelOf(new Table("Keyed", Key.of("PK", half)), table().withIndexes(List.of(projecting)));
        assertThat(Sample.of(model).problems())
                .extracting(Problem::source)
                .containsExactly(Source.of("Keyed"), new Source("App", "GSI1"));
    }

    private static Map<Source, List<String>> rowsOf(Sample sample) {
        var rows = new HashMap<Source, List<String>>();
        sample.tables()
                .forEach(table -> table.sizes().forEach((source, size) -> {
                    try (Entries browser = sample.browse(source)) {
                        assertThat(size).isEqualTo(new Size(browser.size(), browser.collectionCount()));
                        rows.put(
                                source,
                                browser.rows(0, 1000).stream()
                                        .map(row -> row.entry().toString())
                                        .toList());
                    }
                }));
        return rows;
    }
}
