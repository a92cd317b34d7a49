package dev.keyloom.ui.patterns;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.check.Trial;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.exchange.chart.Chart;
import dev.keyloom.exchange.chart.ChartPaste;
import dev.keyloom.exchange.chart.Charts;
import dev.keyloom.exchange.code.CodeExport;
import dev.keyloom.exchange.code.Language;
import dev.keyloom.exchange.data.Column;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.ui.chart.CellEdit;
import dev.keyloom.ui.chart.ChartViewModel;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Marks;
import dev.keyloom.ui.session.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.Cell;
import org.jspecify.annotations.Nullable;

/** The access-pattern table: what is wanted, how it is served, and what that costs. */
final class PatternsViewModel implements ChartViewModel {
    private static final int INTENT = 1;
    private static final int RATE = 3;
    private static final String RARE = "rare";
    private static final double LEAST_COST_WIDTH = 72;
    private static final double LEAST_MONTH_WIDTH = 84;

    /** What the intent and the cost of a call share in the narrowest window. */
    private static final double INTENT_AND_COST = 293;

    private final Session session;
    private final Edits edits;
    private String filter = "";

    PatternsViewModel(Session session) {
        this.session = session;
        this.edits = new Edits(session);
    }

    /** Shows only the patterns whose row holds a text. */
    void filter(String text) {
        filter = text.strip().toLowerCase(Locale.ROOT);
    }

    /** The function of the pattern that is selected now, in whichever language is asked for. */
    Function<Language, String> code() {
        Model model = session.model();
        Address selected = session.navigation().selection().get().owner();
        return language -> {
            if (selected instanceof Address.OfPattern chosen) {
                return CodeExport.pattern(model, chosen.pattern(), language);
            }
            throw new DesignException("Select a pattern first");
        };
    }

    @Override
    public List<Column> columns() {
        double cost = session.review().get().trials().stream()
                .mapToDouble(trial -> Column.widthOfFigure(perCall(trial).text()))
                .reduce(LEAST_COST_WIDTH, Math::max);
        double month = session.review().get().trials().stream()
                .mapToDouble(trial -> Column.widthOfNote(
                        monthly(trial.program().name(), trial.costPerCall()).note()))
                .reduce(LEAST_MONTH_WIDTH, Math::max);
        return List.of(
                new Column("", "Access pattern", 146, 210, false),
                new Column(
                        "", "Intent and parameters", INTENT_AND_COST - cost - (month - LEAST_MONTH_WIDTH), 460, false),
                new Column("", "Key and operation", 177, 280, false),
                new Column("", "Peak /s", 58, 68, true),
                new Column("", "Per call", cost, Math.max(cost, 100), true),
                new Column("", "Per month", month, Math.max(month, 104), true));
    }

    @Override
    public List<Row> rows() {
        Map<String, Trial> trials = session.review().get().trials().stream()
                .collect(toMap(trial -> trial.program().name(), trial -> trial));
        Map<String, String> marks = Marks.ofPatterns(session.review().get());
        Map<String, Finding> faults = Marks.gravestByPattern(session.review().get());
        return session.model().patterns().stream()
                .map(pattern -> row(
                        pattern,
                        trials.get(pattern.name()),
                        marks.getOrDefault(pattern.name(), "status-untested"),
                        Optional.ofNullable(faults.get(pattern.name()))
                                .filter(finding -> finding.rule() != Rule.FAILED_EXAMPLE)))
                .filter(row -> filter.isEmpty()
                        || row.address()
                                .equals(session.navigation().selection().get().owner())
                        || row.cells().stream()
                                .anyMatch(cell -> (cell.text() + " " + cell.note())
                                        .toLowerCase(Locale.ROOT)
                                        .contains(filter)))
                .toList();
    }

    @Override
    public String invitation() {
        return "New pattern";
    }

    @Override
    public String advice() {
        return filter.isEmpty()
                ? "List everything that the application reads and writes, by name, or paste the list. Give each an intent, such as \"create User\", and its requests follow from the keys."
                : "No pattern matches the filter.";
    }

    @Override
    public void add(String name) {
        edits.addPattern(name);
    }

    @Override
    public void delete(Row row) {
        edits.deletePattern(nameOf(row));
    }

    @Override
    public Optional<CellEdit> edit(Row row, int column) {
        String name = nameOf(row);
        String text = row.cells().get(column).text();
        return Optional.ofNullable(
                switch (column) {
                    case 0 -> CellEdit.of(name, other -> edits.renamePattern(name, other));
                    case INTENT -> new IntentEdit(session, name, text);
                    case RATE ->
                        CellEdit.of(
                                text,
                                rate -> edits.inPattern(
                                        "Change rate",
                                        name,
                                        pattern -> pattern.withRate(atPeak(pattern.rate(), Figures.parse(rate)))));
                    default -> null;
                });
    }

    @Override
    public void paste(String rows) {
        session.background().edit("Paste patterns", model -> ChartPaste.patterns(model, rows));
        ChartPaste.unusedInPatterns(rows).ifPresent(session.background()::tellAfterwards);
    }

    @Override
    public Chart asText() {
        return Charts.patterns(session.review().get());
    }

    /** A pattern that is newer than the review has no trial yet. */
    private Row row(AccessPattern pattern, @Nullable Trial trial, String mark, Optional<Finding> fault) {
        Optional<Program> program = Optional.ofNullable(trial).map(Trial::program);
        Trial.Status status = trial == null ? Trial.Status.UNTESTED : trial.status();
        String verdicts =
                trial == null || trial.verdicts().isEmpty() || !trial.program().canRun()
                        ? status.label()
                        : trial.passed() + " of " + trial.verdicts().size() + " pass";
        return new Row(
                new Address.OfPattern(pattern.name()),
                mark,
                List.of(
                        new Cell(pattern.name(), Face.PLAIN, verdicts, status == Trial.Status.FAILING),
                        new Cell(
                                pattern.intent().map(IntentText::of).orElse(""),
                                Face.LONG_CODE,
                                program.map(ProgramText::parameters).orElse(""),
                                false),
                        program.map(compiled -> served(compiled, fault)).orElse(Cell.BLANK),
                        new Cell(Figures.text(pattern.rate().perSecond()), Face.PLAIN, noteOn(pattern.rate()), false),
                        trial == null ? Cell.BLANK : perCall(trial),
                        monthly(pattern.name(), trial == null ? "" : trial.costPerCall())));
    }

    /** A peak that is typed over "rare" takes the place of the calls in a month. */
    private static Rate atPeak(Rate rate, Optional<BigDecimal> peak) {
        return (peak.isPresent() && noteOn(rate).equals(RARE)
                        ? rate.withPerMonth(Optional.empty()).withWithinMinutes(Optional.empty())
                        : rate)
                .withPerSecond(peak);
    }

    private static String noteOn(Rate rate) {
        if (rate.cached()) {
            return "cached";
        }
        return rate.perMonth().isPresent() && rate.perSecond().isEmpty() ? RARE : rate.offline() ? "offline" : "";
    }

    /** A call that both reads and writes has its write units on the second line. */
    private static Cell perCall(Trial trial) {
        List<String> units = List.of(trial.costPerCall().split(", ", 2));
        return new Cell(
                units.getFirst(),
                Face.PLAIN,
                trial.program().pattern().measured().isPresent()
                        ? "measured"
                        : units.size() > 1 ? "+ " + units.getLast() : "",
                false);
    }

    /** With the cost of a call at scale, if that is not the one on the sample. */
    private Cell monthly(String pattern, String onSample) {
        Forecast forecast = session.scaling().forecast();
        return forecast.pattern(pattern)
                .filter(found -> found.perMonth() > 0)
                .map(found -> found.missing().isPresent()
                        ? new Cell("", Face.PLAIN, Wording.CANNOT_JUDGE, false)
                        : new Cell(
                                Wording.dollars(forecast.bill().of(pattern)),
                                Face.PLAIN,
                                found.perCall().equals(onSample) ? "" : "at " + found.perCall(),
                                false))
                .orElse(Cell.BLANK);
    }

    private Cell served(Program program, Optional<Finding> fault) {
        if (!program.canRun()) {
            return new Cell("", Face.PLAIN, program.obstacles().getFirst().reason(), true);
        }
        String sources = ProgramText.sources(program, session.model().tables().size() == 1);
        return new Cell(
                ProgramText.gist(program),
                Face.CODE,
                fault.map(Finding::message)
                        .orElse(ProgramText.operations(program) + (sources.isEmpty() ? "" : " on " + sources)),
                fault.isPresent());
    }

    private static String nameOf(Row row) {
        return ((Address.OfPattern) row.address()).pattern();
    }
}
