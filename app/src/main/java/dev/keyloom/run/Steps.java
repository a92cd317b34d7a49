package dev.keyloom.run;

import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Explanation.Line;
import dev.keyloom.run.Explanation.Step;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;

/** Spells out the requests of an operation. */
final class Steps {
    private Steps() {}

    static List<Step> of(Operation operation, Target target) {
        return switch (operation) {
            case Operation.Sql(var request) -> List.of(DocumentSteps.of(request));
            case Operation.OnDocuments(var container, var operations, var _) ->
                operations.stream()
                        .map(each -> DocumentSteps.of(container, each))
                        .toList();
            case Operation.Paged(var plan, var _) ->
                plan.requests().stream().map(Steps::of).toList();
            case Operation.Gets(var gets, var _) ->
                gets.stream()
                        .map(get -> new Step(target.pointRead(), Source.of(get.table()), keyLines(get.key())))
                        .toList();
            case Operation.WriteStatement(var plan) -> List.of(of(plan.request()));
            case Operation.Writes(var writes, var _, var _) ->
                writes.stream().map(Steps::of).toList();
        };
    }

    private static Step of(PagedRead read) {
        var lines = new ArrayList<Line>();
        ReadOptions options = read.options();
        if (read instanceof Query query) {
            addTerms(lines, "key", query.key());
        }
        addTerms(lines, "filter", options.filter());
        if (read instanceof Query query && query.descending()) {
            lines.add(new Line("order", "descending"));
        }
        if (options.limit() != ReadOptions.NO_LIMIT) {
            lines.add(new Line("limit", Integer.toString(options.limit())));
        }
        if (options.consistent()) {
            lines.add(new Line("read", "strongly consistent"));
        }
        return new Step(read instanceof Query ? "Query" : "Scan", read.source(), lines);
    }

    private static Step of(Write write) {
        var lines = new ArrayList<Line>();
        String verb = switch (write) {
            case Write.PutItem put -> {
                lines.add(new Line(
                        "item",
                        Wording.count(put.item().names().size(), "attribute") + ", "
                                + Wording.bytes(put.item().size())));
                yield "PutItem";
            }
            case Write.UpdateItem update -> {
                lines.addAll(keyLines(update.key()));
                update.update().actions().forEach(action -> lines.add(new Line("do", PartiQlText.of(action))));
                yield "UpdateItem";
            }
            case Write.DeleteItem delete -> {
                lines.addAll(keyLines(delete.key()));
                yield "DeleteItem";
            }
            case Write.ConditionCheck check -> {
                lines.addAll(keyLines(check.key()));
                yield "ConditionCheck";
            }
        };
        addTerms(lines, "if", write.condition());
        return new Step(verb, Source.of(write.table()), lines);
    }

    private static List<Line> keyLines(Item key) {
        var lines = new ArrayList<Line>();
        addTerms(
                lines,
                "key",
                Condition.allOf(key.toMap().entrySet().stream()
                        .map(part -> Condition.equal(part.getKey(), part.getValue()))
                        .toList()));
        return lines;
    }

    private static void addTerms(List<Line> lines, String label, Condition condition) {
        List<Condition> terms = condition.terms();
        for (int i = 0; i < terms.size(); i++) {
            lines.add(new Line(i == 0 ? label : "and", PartiQlText.of(terms.get(i))));
        }
    }
}
