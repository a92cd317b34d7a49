package dev.keyloom.exchange.code.layer;

import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Names;
import dev.keyloom.exchange.code.tree.Naming;
import dev.keyloom.exchange.code.tree.Routine;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.exchange.code.tree.Unit;
import dev.keyloom.migrate.Lineage;
import dev.keyloom.migrate.Migration;
import dev.keyloom.migrate.MigrationStep;
import dev.keyloom.migrate.TableChange;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plan of a migration as code: the tables that are scanned, their entities, and a function for each that changes. */
public final class MigrationCode {
    /** A service cannot have two tables of one name, so the copy of one that keeps its name gets another. */
    private static final String OF_A_COPY = "-new";

    private static final Type SOURCE = Type.named("Source");

    private final Migration migration;
    private final Names names;
    private final Map<String, Unit.Constant> tables = new LinkedHashMap<>();
    private final List<Unit.Constant> layouts = new ArrayList<>();
    private final List<Routine> functions = new ArrayList<>();
    private final Map<String, String> refusals;

    private MigrationCode(Migration migration, Naming naming) {
        this.migration = migration;
        names = new Names(naming);
        refusals = new LinkedHashMap<>(new ProgramLimits(migration).reasons());
    }

    /** Or a {@link DesignException} that names each step that a program cannot do. */
    public static List<Unit> of(Migration migration, Naming naming) {
        return new MigrationCode(migration, naming).units();
    }

    /** The name that a table of the newer version has beside those of the older. */
    public static String nameOnService(Migration migration, String table) {
        boolean isTaken = migration.tables().stream()
                .anyMatch(each -> each.needsCopy()
                        && each.was().name().equals(table)
                        && each.now().name().equals(table));
        return isTaken ? table + OF_A_COPY : table;
    }

    private List<Unit> units() {
        List<Code> sources = migration.steps().stream()
                .filter(MigrationStep::touchesData)
                .map(MigrationStep::table)
                .distinct()
                .map(name -> sourceOf(migration.from().table(name).orElseThrow()))
                .toList();
        if (!refusals.isEmpty()) {
            throw new DesignException(refusals.entrySet().stream()
                    .map(each -> each.getKey() + ": " + each.getValue())
                    .collect(joining(". ", "A program cannot carry out every step. ", "")));
        }
        var constants = new ArrayList<>(tables.values());
        if (migration.to().target().hasDatabases()) {
            constants.add(Tables.databaseOf(migration.from()));
        }
        var plan = new Unit.Constant(new Code.Global("PLAN", SOURCE.list()), Code.list(SOURCE, sources));
        return List.of(
                new Unit(
                        "tables",
                        "What is read and written, by the names that the service has.",
                        constants,
                        List.of(),
                        List.of()),
                new Unit(
                        "layouts",
                        "By what an item tells its entity in the older version, and what its keys spell.",
                        layouts,
                        List.of(),
                        List.of()),
                new Unit(
                        "plan",
                        "What becomes of each item. Attributes that are not named here are carried along as they are.",
                        List.of(plan),
                        List.of(),
                        functions));
    }

    private Code sourceOf(Table table) {
        Code scanned = constantFor(table.name(), table);
        Code source = Code.start("Source", "of", scanned);
        for (TableChange change : migration.tables()) {
            if (change.needsCopy() && change.was().name().equals(table.name())) {
                source = source.then("replacedBy", destination(change.now()));
            }
        }
        for (Mapping was : migration.before().in(table.name())) {
            if (was.isKeyed()) {
                source = withEntity(source, was, scanned);
            }
        }
        return source;
    }

    private Code withEntity(Code source, Mapping was, Code scanned) {
        var layout = new Code.Global(names.constant(was.name(), "Layout"), Layouts.LAYOUT);
        layouts.add(new Unit.Constant(layout, Layouts.of(was, scanned)));
        Code attributes = Code.texts(Stream.concat(
                        was.table().keyNames().stream(),
                        was.attributes().stream().map(Attribute::name))
                .distinct()
                .toList());
        Lineage lineage = migration.lineageFrom(was).filter(migration::rewrites).orElse(null);
        if (lineage == null || refusals.containsKey(lineage.now().name())) {
            return source.then("keeps", Code.text(was.name()), layout, attributes);
        }
        String function = names.value("carry " + was.name());
        List<String> doc = migration.steps().stream()
                .filter(step -> step.reads().contains(was.name()))
                .flatMap(step -> step.changes().stream())
                .map(change -> change + ".")
                .toList();
        try {
            functions.add(Carrying.of(lineage, function, doc, layout, names));
        } catch (DesignException fault) {
            refusals.put(lineage.now().name(), String.valueOf(fault.getMessage()));
        }
        return source.then(
                "carries",
                Code.text(was.name()),
                layout,
                attributes,
                destination(lineage.now().table()),
                new Code.Reference("", function, Type.ITEM));
    }

    private Code destination(Table now) {
        return constantFor(nameOnService(migration, now.name()), now);
    }

    private Code constantFor(String name, Table table) {
        return tables.computeIfAbsent(
                        name,
                        _ -> Tables.constantOf(
                                table.withName(name).withIndexes(List.of()),
                                migration.to().target(),
                                names))
                .name();
    }
}
