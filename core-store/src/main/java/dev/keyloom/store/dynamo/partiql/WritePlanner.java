package dev.keyloom.store.dynamo.partiql;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.AssignmentContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.CallContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.ChangeContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.DeleteContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.InsertContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.PathContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.ReturningContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.SourceContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.StatementContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.UpdateContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.WhereContext;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.KeyTerm;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Plans INSERT, UPDATE and DELETE, each of which writes one item. */
final class WritePlanner {
    /** A WHERE clause as the item's key, and the rest of it as a condition. */
    private record Target(Item key, List<Condition> conditions) {}

    private final Dynamo engine;
    private final Terms terms;

    WritePlanner(Dynamo engine, Terms terms) {
        this.engine = engine;
        this.terms = terms;
    }

    Plan.Writes plan(StatementContext node) {
        if (node.insert() != null) {
            return insert(node.insert());
        }
        return node.update() != null ? update(node.update()) : delete(node.delete());
    }

    private Plan.Writes insert(InsertContext node) {
        TableSchema table = table(node.source());
        if (!(terms.term(node.term(), true) instanceof Operand.Literal(MapValue(var attributes)))) {
            throw Terms.refusal(node.term(), "The VALUE of an INSERT is one item, such as {'id': 1}");
        }
        Item item = Terms.placed(node.term(), () -> {
            Item candidate = Item.of(attributes);
            new TableLayout(table).admit(candidate);
            return candidate;
        });
        return new Plan.Writes(
                new Write.PutItem(table.name(), item, new Condition.Not(exists(table))), Returning.NOTHING);
    }

    private Plan.Writes update(UpdateContext node) {
        TableSchema table = table(node.source());
        var actions = new ArrayList<Update.Action>();
        for (ChangeContext change : node.change()) {
            change.assignment()
                    .forEach(assignment -> actions.add(Terms.placed(assignment, () -> assignment(table, assignment))));
            change.path().forEach(path -> actions.add(new Update.Remove(changeable(table, path))));
        }
        Update update = Terms.placed(node.change().getLast(), () -> new Update(actions));
        Target target = target(table, node.where());
        var conditions = new ArrayList<>(target.conditions());
        conditions.addFirst(exists(table));
        return new Plan.Writes(
                new Write.UpdateItem(table.name(), target.key(), update, Condition.allOf(conditions)),
                returning(node.returning()));
    }

    private Plan.Writes delete(DeleteContext node) {
        TableSchema table = table(node.source());
        Returning returning = returning(node.returning());
        if (returning != Returning.NOTHING && returning != Returning.ALL_OLD) {
            throw Terms.refusal(
                    node.returning(),
                    "Invalid returning clause: RETURNING %s %s *. Only RETURNING ALL OLD * is allowed in DELETE statements."
                            .formatted(
                                    node.returning().getChild(1).getText().toUpperCase(Locale.ROOT),
                                    node.returning().getChild(2).getText().toUpperCase(Locale.ROOT)));
        }
        Target target = target(table, node.where());
        // Deleting a missing item succeeds, whatever else the clause says.
        Condition condition = target.conditions().isEmpty()
                ? Condition.always()
                : new Condition.Or(List.of(new Condition.Not(exists(table)), Condition.allOf(target.conditions())));
        return new Plan.Writes(new Write.DeleteItem(table.name(), target.key(), condition), returning);
    }

    private TableSchema table(SourceContext node) {
        if (node.name().size() > 1) {
            throw Terms.refusal(node, "This operation is not supported on an index");
        }
        return Terms.table(node, engine);
    }

    private static Path changeable(TableSchema table, PathContext node) {
        return Terms.placed(node, () -> {
            Path path = Terms.path(node);
            table.requireNotKey(path.attribute());
            return path;
        });
    }

    private Update.Action assignment(TableSchema table, AssignmentContext node) {
        Path path = changeable(table, node.path());
        CallContext call = node.sum().SIGN().isEmpty() ? node.sum().term(0).call() : null;
        String function = call == null ? "" : Terms.functionName(call);
        if (call == null || !(function.equals("set_add") || function.equals("set_delete"))) {
            return new Update.Assign(path, terms.assigned(node.sum()));
        }
        if (call.sum().size() == 2
                && terms.operand(call.sum(0)).equals(path)
                && terms.operand(call.sum(1)) instanceof Operand.Literal(SetValue members)) {
            return function.equals("set_add") ? new Update.Add(path, members) : new Update.Delete(path, members);
        }
        throw Terms.refusal(
                call, "Write it as SET %1$s = %2$s(%1$s, <<'member'>>)".formatted(PartiQlText.of(path), function));
    }

    private Target target(TableSchema table, WhereContext where) {
        var key = new LinkedHashMap<String, Value>();
        var conditions = new ArrayList<Condition>();
        for (Condition condition : terms.condition(where.disjunction()).terms()) {
            if (KeyTerm.of(condition) instanceof KeyTerm.Compared term
                    && term.isEquality()
                    && table.key().positionOf(term.attribute()) >= 0
                    && key.putIfAbsent(term.attribute(), term.value()) == null) {
                terms.requireKeyType(
                        condition, table.key().get(table.key().positionOf(term.attribute())), term.value());
            } else {
                conditions.add(condition);
            }
        }
        if (key.size() < table.key().size()) {
            throw Terms.refusal(where, "Where clause does not contain a mandatory equality on all key attributes");
        }
        return Terms.placed(where, () -> {
            Item item = Item.of(key);
            new TableLayout(table).admit(item);
            return new Target(item, conditions);
        });
    }

    private static Returning returning(@Nullable ReturningContext node) {
        if (node == null) {
            return Returning.NOTHING;
        }
        if (node.ALL() != null) {
            return node.OLD() != null ? Returning.ALL_OLD : Returning.ALL_NEW;
        }
        return node.OLD() != null ? Returning.UPDATED_OLD : Returning.UPDATED_NEW;
    }

    private static Condition exists(TableSchema table) {
        return new Condition.Exists(Path.of(table.key().get(0).name()));
    }
}
