package dev.keyloom.exchange.chart;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.exchange.sheet.Cells;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.edit.PatternEdits;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.IntentText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rows from a spreadsheet, into the entity chart or the access-pattern table. A row whose name exists sets its cells there. */
public final class ChartPaste {
    private static final int MAX_ROWS = 5000;
    private static final Column ENTITY = new Column(Charts.ENTITY, "entity|entity name|entity type|type|name");
    private static final Column COUNT = new Column(Charts.COUNT, "in production|at scale|count|items");
    private static final Column PATTERN = new Column(Charts.PATTERN, "(access )?patterns?( name)?|name");
    private static final Column INTENT = new Column(Charts.INTENT, "intent");
    private static final Column RATE = new Column(Charts.RATE, "peak ?/ ?s|peak|rate|rps|per second");
    private static final Column DESCRIPTION = new Column("Description", "description|notes?");

    private static final List<Column> OF_PATTERNS = List.of(PATTERN, INTENT, RATE, DESCRIPTION);

    /** A column, and the headings that people give it. */
    private record Column(String name, String headings) {
        static Column ofKey(String key) {
            return new Column(key, Pattern.quote(key));
        }
    }

    private ChartPaste() {}

    /** Without a header, the columns are those of the chart. The attributes that templates name are declared. */
    public static Model entities(Model model, Table table, String text) {
        return paste(model, text, columnsOf(table), (current, cells) -> {
            String name = requireNonNull(cells.get(ENTITY));
            Model with = current.entity(name).isPresent() ? current : EntityEdits.add(current, name, table.name());
            if (!with.isIn(with.entity(name).orElseThrow(), table.name())) {
                throw new EditRefusedException(name + " is an entity of another table");
            }
            return with.withEntity(name, entity -> entityWith(entity, table, cells));
        });
    }

    /** Without a header, the columns are the name, the intent and the rate. */
    public static Model patterns(Model model, String text) {
        return paste(model, text, OF_PATTERNS, (current, cells) -> {
            String name = requireNonNull(cells.get(PATTERN));
            Model with = current.pattern(name).isPresent() ? current : PatternEdits.add(current, name);
            return with.withPattern(
                    name,
                    pattern -> pattern.withDescription(cells.getOrDefault(DESCRIPTION, pattern.description()))
                            .withIntent(Optional.ofNullable(cells.get(INTENT))
                                    .map(sentence -> IntentText.parse(sentence, pattern.intent()))
                                    .or(pattern::intent))
                            .withRate(pattern.rate()
                                    .withPerSecond(figureIn(cells, RATE).or(pattern.rate()::perSecond))));
        });
    }

    /** What to say of the headings that {@link #entities} passes over. */
    public static Optional<String> unusedInEntities(Table table, String text) {
        return unused(text, columnsOf(table));
    }

    public static Optional<String> unusedInPatterns(String text) {
        return unused(text, OF_PATTERNS);
    }

    private static Optional<String> unused(String text, List<Column> columns) {
        List<List<String>> rows = rowsOf(text, columns);
        int header = headerOf(rows, columns);
        return Optional.of(
                        header < 0
                                ? List.<String>of()
                                : rows.get(header).stream()
                                        .filter(cell -> !cell.isEmpty()
                                                && columnFor(cell, columns).isEmpty())
                                        .toList())
                .filter(headings -> !headings.isEmpty())
                .map(headings -> "Pasted without " + Wording.list(headings) + ", which the chart does not take");
    }

    private static List<Column> columnsOf(Table table) {
        var columns = new ArrayList<>(List.of(ENTITY));
        table.keyNames().forEach(key -> columns.add(Column.ofKey(key)));
        columns.addAll(List.of(COUNT, DESCRIPTION));
        return columns;
    }

    private static Entity entityWith(Entity entity, Table table, Map<Column, String> cells) {
        Entity changed = entity.withDescription(cells.getOrDefault(DESCRIPTION, entity.description()))
                .withProduction(
                        entity.production().withCount(figureIn(cells, COUNT).or(entity.production()::count)));
        for (String key : table.keyNames()) {
            if (cells.get(Column.ofKey(key)) instanceof String cell && !cell.matches("(?i)[-–—]|none|n/a")) {
                // Charts that were made by hand write a placeholder as <name> or ${name}.
                changed = EntityEdits.setKey(
                        changed, table, key, cell.replaceAll("<([\\w-]+)>|\\$\\{([\\w-]+)}", "{$1$2}"));
            }
        }
        return EntityEdits.declare(changed, EntityEdits.undeclared(changed));
    }

    private static Model paste(
            Model model, String text, List<Column> columns, BiFunction<Model, Map<Column, String>, Model> takeRow) {
        List<List<String>> rows = rowsOf(text, columns);
        if (rows.size() > MAX_ROWS) {
            throw new EditRefusedException("Paste at most " + Wording.count(MAX_ROWS, "row"));
        }
        int header = headerOf(rows, columns);
        List<Optional<Column>> order = header < 0
                ? columns.stream().map(Optional::of).toList()
                : rows.get(header).stream()
                        .map(cell -> columnFor(cell, columns))
                        .toList();
        Model result = model;
        for (int row = header + 1; row < rows.size(); row++) {
            var cells = new HashMap<Column, String>();
            for (int i = 0; i < Math.min(order.size(), rows.get(row).size()); i++) {
                String cell = rows.get(row).get(i);
                order.get(i).filter(_ -> !cell.isEmpty()).ifPresent(column -> cells.putIfAbsent(column, cell));
            }
            try {
                if (!cells.isEmpty() && !cells.containsKey(columns.getFirst())) {
                    throw new EditRefusedException("it has no name");
                }
                result = cells.isEmpty() || isSum(cells, columns.getFirst()) ? result : takeRow.apply(result, cells);
            } catch (EditRefusedException | DesignException refusal) {
                throw new EditRefusedException("Row " + (row + 1) + ": " + refusal.getMessage());
            }
        }
        return result;
    }

    /** A row that has only a figure, beside a word such as Total. */
    private static boolean isSum(Map<Column, String> cells, Column name) {
        return cells.size() == 2
                && (cells.containsKey(COUNT) || cells.containsKey(RATE))
                && Cells.saysTotal(requireNonNull(cells.get(name)));
    }

    /** A sheet may show fifteen hundred as 1.500, and nothing in a paste tells which it means. */
    private static Optional<BigDecimal> figureIn(Map<Column, String> cells, Column column) {
        String cell = cells.getOrDefault(column, "");
        if (cell.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
            throw new EditRefusedException(cell
                    + " may have decimals or thousands. Write it without the point, or with more or fewer decimals");
        }
        return Figures.parse(cell);
    }

    private static List<List<String>> rowsOf(String text, List<Column> columns) {
        String clean = Markdown.unfenced(text.replace("\uFEFF", "").replace('\u00A0', ' '));
        return Markdown.rowsOf(clean).orElseGet(() -> sheetRowsOf(clean, columns));
    }

    /** A spreadsheet copies with tabs. Commas or semicolons part the cells only under a header, since a name may hold them. */
    private static List<List<String>> sheetRowsOf(String clean, List<Column> columns) {
        char separator = Stream.of(';', ',')
                .filter(sign -> !clean.contains("\t")
                        && clean.lines().anyMatch(line -> {
                            List<String> cells = Stream.of(line.split(sign.toString(), -1))
                                    .map(cell -> cell.replace("\"", "").strip())
                                    .toList();
                            return cells.size() > 1 && headingsIn(cells, columns) > 0;
                        }))
                .findFirst()
                .orElse('\t');
        return Cells.read(clean, separator).stream()
                .map(row ->
                        row.stream().map(cell -> Cells.fromText(cell.strip())).toList())
                .toList();
    }

    /**
     * The row that names the most columns, or -1. A row that names only one could as well be a title or an entity called
     * Type, and so is the header only at the top, below any others of its kind.
     */
    private static int headerOf(List<List<String>> rows, List<Column> columns) {
        int header = -1;
        long most = 0;
        boolean atTop = true;
        for (int row = 0; row < rows.size(); row++) {
            long headings = headingsIn(rows.get(row), columns);
            long filled = rows.get(row).stream().filter(cell -> !cell.isEmpty()).count();
            if (headings > Math.max(1, most) || (headings == 1 && most <= 1 && atTop)) {
                header = row;
                most = headings;
            }
            atTop &= filled == 0 || (filled == 1 && (headings == 1 || (header < 0 && row == 0)));
        }
        return header;
    }

    /** How many columns a row names, which is none unless that of the names is among them. */
    private static long headingsIn(List<String> row, List<Column> columns) {
        Set<Column> named =
                row.stream().flatMap(cell -> columnFor(cell, columns).stream()).collect(toSet());
        return named.contains(columns.getFirst()) ? named.size() : 0;
    }

    private static Optional<Column> columnFor(String heading, List<Column> columns) {
        return columns.stream()
                .filter(column -> column.name().equals(heading))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> heading.matches("(?i)" + column.headings()))
                        .findFirst())
                .filter(_ -> !heading.isEmpty());
    }
}
