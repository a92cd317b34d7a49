package dev.keyloom.ui.entities;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.exchange.chart.Chart;
import dev.keyloom.exchange.chart.ChartPaste;
import dev.keyloom.exchange.chart.Charts;
import dev.keyloom.exchange.data.Column;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.run.Sample;
import dev.keyloom.run.reshape.Layouts;
import dev.keyloom.ui.chart.CellEdit;
import dev.keyloom.ui.chart.ChartViewModel;
import dev.keyloom.ui.kit.CodeText;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Kinds;
import dev.keyloom.ui.session.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Cell;
import org.jspecify.annotations.Nullable;

/** The entity chart, of the table in view or of all containers: a row for each entity, and a column for each key. */
final class EntitiesViewModel implements ChartViewModel {
    private static final double LEAST_NAME_WIDTH = 102;
    private static final double NAME_WIDTH = 140;
    private static final double LEAST_COUNT_WIDTH = 62;
    private static final double COUNT_WIDTH = 100;
    private static final double LEAST_KEY_WIDTH = 96;
    private static final double MOST_KEY_WIDTH = 340;
    private static final double PADDING = 15;
    private static final double MARK_WIDTH = 20;
    private static final double NAME_CHARACTER_WIDTH = 8.5;

    private final Session session;
    private final Edits edits;

    EntitiesViewModel(Session session) {
        this.session = session;
        this.edits = new Edits(session);
    }

    @Override
    public List<Column> columns() {
        List<Entity> entities = entities();
        double names = MARK_WIDTH
                + PADDING
                + NAME_CHARACTER_WIDTH
                        * entities.stream()
                                .mapToInt(entity -> entity.name().length())
                                .max()
                                .orElse(0);
        var columns = new ArrayList<>(List.of(new Column(
                "",
                "Entity",
                Math.clamp(names, LEAST_NAME_WIDTH, NAME_WIDTH),
                Math.clamp(names, NAME_WIDTH, MOST_KEY_WIDTH),
                false)));
        if (isOfAllContainers()) {
            columns.add(new Column("", "Container", 170, 200, false));
        }
        for (KeyColumn column : keyColumns()) {
            int longest = entities.stream()
                    .mapToInt(entity -> column.templateOf(entity).length())
                    .reduce(column.title().length(), Math::max);
            double wanted = Math.clamp(longest * CodeText.CHARACTER_WIDTH + PADDING, LEAST_KEY_WIDTH, MOST_KEY_WIDTH);
            // A template can take two lines, parted before a placeholder.
            int piece = entities.stream()
                    .flatMap(entity -> Stream.of(column.templateOf(entity).split("(?=\\{)")))
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            columns.add(new Column(
                    column.group(),
                    column.title(),
                    Math.clamp(
                            Math.max(wanted * 0.62, piece * CodeText.CHARACTER_WIDTH + PADDING),
                            LEAST_KEY_WIDTH,
                            wanted),
                    wanted,
                    false));
        }
        double counts = entities.stream()
                .mapToDouble(entity ->
                        Column.widthOfFigure(Figures.text(entity.production().count())))
                .reduce(LEAST_COUNT_WIDTH, Math::max);
        columns.add(new Column("", "At scale", counts, Math.max(counts, COUNT_WIDTH), true));
        return columns;
    }

    @Override
    public List<Row> rows() {
        Model model = session.model();
        List<KeyColumn> keys = keyColumns();
        Map<Subject, String> faults = session.review().get().findings().stream()
                .collect(toMap(Finding::placeInDesign, Finding::message, (first, _) -> first, LinkedHashMap::new));
        return entities().stream()
                .map(entity -> {
                    Optional<String> fault = faults.entrySet().stream()
                            .filter(each -> each.getKey() instanceof Subject.OfEntity(var name, var key, var _)
                                    && name.equals(entity.name())
                                    && keys.stream()
                                            .noneMatch(column -> key != null
                                                    && column.keyOf(entity).equals(Optional.of(key))))
                            .map(Map.Entry::getValue)
                            .findFirst();
                    var cells = new ArrayList<>(List.of(new Cell(
                            entity.name(),
                            Face.PLAIN,
                            fault.orElse(entity.embedding()
                                    .map(relation -> "inside " + relation.to())
                                    .orElse(Wording.count(entity.items().size(), "item"))),
                            fault.isPresent())));
                    if (isOfAllContainers()) {
                        cells.add(containerCell(entity));
                    }
                    keys.forEach(column -> cells.add(column.keyOf(entity)
                            .map(key -> keyCell(
                                    entity,
                                    column.group(),
                                    key,
                                    faults.get(new Subject.OfEntity(entity.name(), key, null))))
                            .orElse(Cell.BLANK)));
                    cells.add(Cell.plain(Figures.text(entity.production().count())));
                    return new Row(new Address.OfEntity(entity.name()), Kinds.classOf(model, entity.name()), cells);
                })
                .toList();
    }

    @Override
    public String invitation() {
        return "New entity";
    }

    @Override
    public String advice() {
        return "Type the name of each kind of item, or paste a chart from a spreadsheet. List the patterns next, and then come back to give each entity its keys, such as "
                + (isOfAllContainers() ? "{customerId}." : "USER#{username}.");
    }

    @Override
    public void add(String name) {
        edits.addEntity(name);
    }

    @Override
    public void delete(Row row) {
        edits.deleteEntity(nameOf(row));
    }

    @Override
    public Optional<CellEdit> edit(Row row, int column) {
        String name = nameOf(row);
        List<KeyColumn> keys = keyColumns();
        if (column == 0) {
            return Optional.of(CellEdit.of(
                    name,
                    text -> session.edit(
                            "Rename entity",
                            model -> EntityRename.entity(model, name, text),
                            new Address.OfEntity(text))));
        }
        Entity entity = session.model().entity(name).orElseThrow();
        if (column < firstKeyColumn()) {
            return Optional.of(CellEdit.of(
                            row.cells().get(column).text(),
                            container -> session.edit("Move entity", model -> Layouts.movedTo(model, name, container))))
                    .filter(_ -> entity.embedding().isEmpty());
        }
        if (column < firstKeyColumn() + keys.size()) {
            return session.model()
                    .tableOf(entity)
                    .or(session.navigation()::table)
                    .flatMap(table -> keys.get(column - firstKeyColumn())
                            .keyOf(entity)
                            .map(key -> new TemplateEdit(session, table, name, key)));
        }
        return Optional.of(CellEdit.of(
                row.cells().getLast().text(),
                text -> edits.inEntity(
                        "Change count",
                        name,
                        old -> old.withProduction(old.production().withCount(Figures.parse(text))))));
    }

    /** Partitions turns to the table or index whose key is being looked at. */
    @Override
    public void visit(int column) {
        keyColumns().stream()
                .skip(Math.max(0, column - 1))
                .findFirst()
                .filter(_ -> column > 0)
                .flatMap(KeyColumn::source)
                .ifPresent(session.navigation()::show);
    }

    @Override
    public void paste(String rows) {
        session.navigation().table().ifPresent(table -> {
            session.background().edit("Paste entities", model -> ChartPaste.entities(model, table, rows));
            ChartPaste.unusedInEntities(table, rows).ifPresent(session.background()::tellAfterwards);
        });
    }

    @Override
    public Chart asText() {
        if (isOfAllContainers()) {
            return new Chart(
                    columns().stream().map(Column::title).toList(),
                    rows().stream()
                            .map(row -> row.cells().stream().map(Cell::text).toList())
                            .toList());
        }
        return session.navigation()
                .table()
                .map(table -> Charts.entities(table, session.mappings()))
                .orElse(new Chart(List.of(), List.of()));
    }

    /** Beneath a template stands what it makes of the first item that has the key, or what is wrong with it. */
    private Cell keyCell(Entity entity, String index, String key, @Nullable String fault) {
        String template = Charts.templateOf(entity, key);
        if (fault != null) {
            return new Cell(template, Face.CODE, fault, true);
        }
        if (entity.sparse().get(index) instanceof String condition && !template.isEmpty()) {
            return new Cell(template, Face.CODE, "if " + condition, false);
        }
        Sample sample = session.sample().get();
        String example = IntStream.range(0, Math.min(entity.items().size(), 20))
                .boxed()
                .flatMap(position -> sample.itemOf(entity.name(), position).stream())
                .map(item -> item.item().get(key))
                .filter(Objects::nonNull)
                .findFirst()
                .map(ValueText::of)
                .orElse("");
        return new Cell(template, Face.LONG_CODE, example.equals(template) || template.isEmpty() ? "" : example, false);
    }

    /** An entity whose table is missing shows in every chart, so that it can be found. */
    private List<Entity> entities() {
        Model model = session.model();
        return model.entities().stream()
                .filter(entity -> isOfAllContainers()
                        || model.tableOf(entity).isEmpty()
                        || session.navigation()
                                .table()
                                .filter(table -> model.isIn(entity, table.name()))
                                .isPresent())
                .toList();
    }

    private List<KeyColumn> keyColumns() {
        return isOfAllContainers()
                ? KeyColumn.ofContainers(session.model())
                : session.navigation()
                        .table()
                        .map(table -> KeyColumn.ofTable(table, entities()))
                        .orElse(List.of());
    }

    private Cell containerCell(Entity entity) {
        return entity.embedding()
                .map(relation -> new Cell(relation.to() + "." + relation.embedded(), Face.CODE, "embedded", false))
                .or(() -> session.model()
                        .tableOf(entity)
                        .map(table -> new Cell(
                                table.name(),
                                Face.PLAIN,
                                "by "
                                        + table.key().partition().stream()
                                                .map(table::keyLabel)
                                                .collect(joining(", ")),
                                false)))
                .orElseGet(() -> Cell.plain(entity.table()));
    }

    private boolean isOfAllContainers() {
        return !session.model().target().hasIndexes();
    }

    private int firstKeyColumn() {
        return isOfAllContainers() ? 2 : 1;
    }

    private static String nameOf(Row row) {
        return ((Address.OfEntity) row.address()).entity();
    }
}
