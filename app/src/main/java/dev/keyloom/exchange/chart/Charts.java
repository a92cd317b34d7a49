package dev.keyloom.exchange.chart;

import dev.keyloom.check.Review;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import java.util.List;
import java.util.stream.Stream;

/** The two charts of the method. Their headings are those that pasted rows are read by. */
public final class Charts {
    static final String ENTITY = "Entity";
    static final String COUNT = "In production";
    static final String PATTERN = "Access pattern";
    static final String INTENT = "Intent";
    static final String RATE = "Peak /s";

    private Charts() {}

    /** A row for each entity of a table, and a column for each key of the table and its indexes. */
    public static Chart entities(Table table, Mappings mappings) {
        List<List<String>> rows = mappings.in(table.name()).stream()
                .map(mapping -> row(
                        mapping.name(),
                        table.keyNames().stream().map(key -> templateOf(mapping.entity(), key)),
                        Figures.text(mapping.entity().production().count())))
                .toList();
        return new Chart(row(ENTITY, table.keyNames().stream(), COUNT), rows);
    }

    public static Chart patterns(Review review) {
        boolean oneTable = review.sample().model().tables().size() == 1;
        List<List<String>> rows = review.trials().stream()
                .map(trial -> {
                    Program program = trial.program();
                    return List.of(
                            program.name(),
                            program.pattern().intent().map(IntentText::of).orElse(""),
                            ProgramText.operations(program),
                            ProgramText.sources(program, oneTable),
                            ProgramText.gist(program),
                            ProgramText.parameters(program),
                            Figures.text(program.pattern().rate().perSecond()),
                            trial.costPerCall(),
                            trial.status().label());
                })
                .toList();
        return new Chart(
                List.of(
                        PATTERN,
                        INTENT,
                        "Operation",
                        "On",
                        "Key or actions",
                        "Parameters",
                        RATE,
                        "Per call",
                        "Examples"),
                rows);
    }

    /** As it was typed. An attribute that has the key's name is the key. */
    public static String templateOf(Entity entity, String key) {
        return entity.keys()
                .getOrDefault(
                        key,
                        entity.attribute(key).isPresent() ? KeyTemplate.of(key).text() : "");
    }

    private static List<String> row(String first, Stream<String> middle, String last) {
        return Stream.of(Stream.of(first), middle, Stream.of(last))
                .flatMap(cells -> cells)
                .toList();
    }
}
