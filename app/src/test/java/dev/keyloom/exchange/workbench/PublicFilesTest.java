package dev.keyloom.exchange.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.file.JsonFile;
import dev.keyloom.model.file.ModelReader;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.run.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;

/** Other people's files, which are not ours to ship, against counts that were made without Keyloom. */
@EnabledIf(
        value = "filesArePresent",
        disabledReason = "There are no public Workbench files in shared/data/workbench, beside the checkout")
class PublicFilesTest {
    private static final Path FOLDER = Path.of("../../shared/data/workbench");

    @TestFactory
    Stream<DynamicTest> eachOpensWithItsCountsAndSurvivesAnExport() throws IOException {
        List<String> lines = Files.readAllLines(FOLDER.resolve("SOURCES.tsv"));
        int counts = List.of(lines.getFirst().split("\t", -1)).indexOf("tables");
        return lines.stream()
                .skip(1)
                .map(line -> List.of(line.split("\t", -1)))
                .map(row -> DynamicTest.dynamicTest(
                        row.getFirst(), () -> check(FOLDER.resolve(row.getFirst()), row.subList(counts, counts + 4))));
    }

    private static void check(Path file, List<String> tablesIndexesFacetsItems) {
        Model model = Models.open(file).model();
        assertThat(Stream.of(
                                model.tables().size(),
                                model.tables().stream()
                                        .mapToInt(table -> table.indexes().size())
                                        .sum(),
                                model.tables().stream()
                                        .mapToInt(table -> table.facets().size())
                                        .sum(),
                                Sample.of(model).itemCount())
                        .map(String::valueOf))
                .isEqualTo(tablesIndexesFacetsItems);
        Model saved = ModelReader.read(
                JsonFile.parse("saved", ModelWriter.write(model)).root());
        assertThat(saved).isEqualTo(model);
        Imported again = Exported.from(saved).importedAgain();
        assertThat(again.notes()).noneMatch(note -> note.startsWith("Repaired"));
        assertThat(again.model().tables())
                .extracting(Table::name, Table::key, Table::keyTypes, Table::indexes, Table::allItems)
                .isEqualTo(model.tables().stream()
                        .map(table ->
                                tuple(table.name(), table.key(), table.keyTypes(), table.indexes(), table.allItems()))
                        .toList());
    }

    static boolean filesArePresent() {
        return Files.isDirectory(FOLDER);
    }
}
