package dev.keyloom.exchange.code.layer;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Names;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.exchange.code.tree.Unit;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Index;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.cosmos.Account;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The constants that stand for a model's tables. */
final class Tables {
    private static final Type TABLE = Type.named("Table");

    private final Model model;
    private final Map<String, Code.Global> byName = new LinkedHashMap<>();
    private final List<Unit.Constant> constants = new ArrayList<>();

    Tables(Model model, Names names, Report report) {
        this.model = model;
        for (Table table : model.tables()) {
            Consumer<Problem> refused = problem -> report.add(
                    Note.Kind.LEFT_OUT,
                    "%s would be refused by %s. %s"
                            .formatted(problem.source().label(), model.target().label(), problem.reason()));
            if (Schemas.accepted(table, refused).isPresent()) {
                Unit.Constant constant = constantOf(table, model.target(), names);
                byName.put(table.name(), constant.name());
                constants.add(constant);
            }
        }
    }

    static Unit.Constant constantOf(Table table, Target target, Names names) {
        return new Unit.Constant(
                new Code.Global(names.constant(table.name(), Wording.capitalised(target.table())), TABLE),
                definitionOf(table));
    }

    static Unit.Constant databaseOf(Model model) {
        return new Unit.Constant(
                new Code.Global("DATABASE_NAME", Type.TEXT), Code.text(Account.nameLike(model.name())));
    }

    Code of(String table) {
        if (byName.get(table) instanceof Code constant) {
            return constant;
        }
        throw new DesignException("Its " + model.target().table() + " is missing, or would be refused");
    }

    Unit unit() {
        var all = new ArrayList<>(constants);
        all.add(listing("ALL_TABLES", _ -> true));
        if (model.target().feedsLatestVersions()) {
            all.add(listing(
                    "FEEDS_WITH_DELETES",
                    table -> table.container()
                            .filter(ContainerOptions::allVersions)
                            .isPresent()));
            all.add(databaseOf(model));
        }
        return new Unit(
                "tables",
                "The " + Wording.plural(model.target().table()) + " and their keys.",
                all,
                List.of(),
                List.of());
    }

    private Unit.Constant listing(String name, Predicate<Table> listed) {
        return new Unit.Constant(
                new Code.Global(name, TABLE.list()),
                Code.list(
                        TABLE,
                        model.tables().stream()
                                .filter(table -> byName.containsKey(table.name()) && listed.test(table))
                                .map(table -> of(table.name()))
                                .toList()));
    }

    private static Code definitionOf(Table table) {
        Code definition = Code.start(
                "Table", "of", Code.text(table.name()), Code.texts(table.key().names()));
        for (Index index : table.indexes()) {
            Code name = Code.text(index.name());
            Code key = Code.texts(index.key().names());
            definition = index.projection().all()
                    ? definition.then("index", name, key)
                    : definition.then(
                            "partialIndex",
                            name,
                            key,
                            Code.texts(index.projection().named()));
        }
        for (String level : table.container().isPresent() ? table.key().partition() : List.<String>of()) {
            definition = definition.then(
                    "partition",
                    Code.text(level),
                    Code.texts(DocumentForm.pathOf(level).steps()));
        }
        return definition;
    }
}
