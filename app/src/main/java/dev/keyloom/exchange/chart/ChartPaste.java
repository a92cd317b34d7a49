package dev.keyloom.exchange.chart;

import static java.util.Objects.requireNonNull;

import dev.keyloom.exchange.sheet.Cells;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows from a spreadsheet, into the entity chart or the access-pattern table. A row whose name exists sets its cells there. */
public final class ChartPaste {
    private static final int MAX_ROWS = 5000;

    /** A column, and the headings that people give it. */
    private record Column(String name, String headings) {}

    private ChartPaste() {}

    /** Without a header, the columns are those of the chart. The attributes that templates name are declared. */
    public static Model entities(Model model, Table table, String text) {
        var columns = new ArrayList<>(List.of(new Column(Charts.ENTITY, "entity|entity name|entity type|type|name")));
        table.keyNames().forEach(key -> columns.add(new Column(key, Pattern.quote(key))));
        columns.addAll(
                List.of(new Column(Charts.COUNT, "in production|count|items"), new Column("", "description|notes?")));
        return paste(model, text, columns, (current, cells) -> {
            String name = requireNonNull(cells.get(Charts.ENTITY));
            Model with = current.entity(name).isPresent()
                    ? current
                    : current.withEntities(Lists.plus(current.entities(), Entity.named(name, table.name())));
            return with.withEntity(name, entity -> entityWith(entity, table, cells));
        });
    }

    /** Without a header, the columns are the name, the intent and the rate. */
    public static Model patterns(Model model, String text) {
        List<Column> columns = List.of(
                new Column(Charts.PATTERN, "(access )?patterns?( name)?|name"),
                new Column(Charts.INTENT, "intent"),
                new Column(Charts.RATE, "peak ?/ ?s|peak|rate|rps|per second"),
                new Column("", "description|notes?"));
        return paste(model, text, columns, (current, cells) -> {
            String name = requireNonNull(cells.get(Charts.PATTERN));
            Model with = current.pattern(name).isPresent()
                    ? current
                    : current.withPatterns(Lists.plus(current.patterns(), AccessPattern.named(name)));
            return with.withPattern(
                    name,
                    pattern -> pattern.withDescription(cells.getOrDefault("", pattern.description()))
                            .withIntent(Optional.ofNullable(cells.get(Charts.INTENT))
                                    .map(IntentText::parse)
                                    .or(pattern::intent))
                            .withRate(pattern.rate()
                                    .withPerSecond(Figures.parse(cells.getOrDefault(Charts.RATE, ""))
                                            .or(pattern.rate()::perSecond))));
        });
    }

    private static Entity entityWith(Entity entity, Table table, Map<String, String> cells) {
        Entity changed = entity.withDescription(cells.getOrDefault("", entity.description()))
                .withProduction(entity.production()
                        .withCount(Figures.parse(cells.getOrDefault(Charts.COUNT, ""))
                                .or(entity.production()::count)));
        for (String key : table.keyNames()) {
            if (cells.get(key) instanceof String cell && !cell.matches("(?i)[-–—]|none|n/a")) {
                // Charts that were made by hand write a placeholder as <name> or ${name}.
                changed = EntityEdits.setKey(
                        changed, table, key, cell.replaceAll("<([\\w-]+)>|\\$\\{([\\w-]+)}", "{$1$2}"));
            }
        }
        return EntityEdits.declare(changed, EntityEdits.undeclared(changed));
    }

    private static Model paste(
            Model model, String text, List<Column> columns, BiFunction<Model, Map<String, String>, Model> takeRow) {
        List<List<String>> rows = rowsOf(text);
        if (rows.size() > MAX_ROWS) {
            throw new EditRefusedException("Paste at most " + Wording.count(MAX_ROWS, "row"));
        }
        int header = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).stream()
                        .anyMatch(cell -> columnFor(cell, columns).equals(Optional.of(columns.getFirst()))))
                .findFirst()
                .orElse(-1);
        List<Optional<Column>> order = header < 0
                ? columns.stream().map(Optional::of).toList()
                : rows.get(header).stream()
                        .map(cell -> columnFor(cell, columns))
                        .toList();
        Model result = model;
        for (int row = header + 1; row < rows.size(); row++) {
            var cells = new HashMap<String, String>();
            for (int i = 0; i < Math.min(order.size(), rows.get(row).size()); i++) {
                String cell = rows.get(row).get(i);
                order.get(i).filter(_ -> !cell.isEmpty()).ifPresent(column -> cells.putIfAbsent(column.name(), cell));
            }
            try {
                if (!cells.isEmpty() && !cells.containsKey(columns.getFirst().name())) {
                    throw new EditRefusedException("it has no name");
                }
                result = cells.isEmpty() ? result : takeRow.apply(result, cells);
            } catch (EditRefusedException | DesignException refusal) {
                throw new EditRefusedException("Row " + (row + 1) + ": " + refusal.getMessage());
            }
        }
        return result;
    }

    /** A spreadsheet copies with tabs. Commas or semicolons part the cells only under a header, since a name may hold them. */
    private static List<List<String>> rowsOf(String text) {
        String clean = text.replace("\uFEFF", "");
        Matcher header = Pattern.compile("(?im)^\"?(?:entity|(?:access )?pattern|name)\"?([,;])")
                .matcher(clean);
        return Cells.read(
                        clean,
                        !clean.contains("\t") && header.find() ? header.group(1).charAt(0) : '\t')
                .stream()
                .map(row ->
                        row.stream().map(cell -> Cells.fromText(cell.strip())).toList())
                .toList();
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
