package dev.keyloom.run.form;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Key;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.KeyTerm;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes an operation as the form that makes it: expressions as the API takes them, with a placeholder for each name and value. */
public final class FormWriter {
    private final Map<Place, String> texts = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private int values;

    private FormWriter() {}

    /** Nothing for a statement, which has no form, nor for what goes to a table or index that is not there. */
    public static Optional<RequestForm> of(Operation operation, Sample sample) {
        if (!sample.has(operation.source())) {
            return Optional.empty();
        }
        return switch (operation) {
            case Operation.WriteStatement _ -> Optional.empty();
            case Operation.Sql(var request) ->
                Optional.of(form(
                        Operation.Grouping.ALONE,
                        List.of(DocumentActions.actionOf(request, sample.keyOf(request.container())))));
            case Operation.OnDocuments(var container, var operations, boolean batch) ->
                Optional.of(form(
                        batch ? Operation.Grouping.TRANSACTION : Operation.Grouping.ALONE,
                        operations.stream()
                                .map(each -> DocumentActions.actionOf(container, each, sample.keyOf(container)))
                                .toList()));
            case Operation.Gets(var gets, var grouping)
            when sample.model().target() == Target.COSMOS ->
                gets.size() > 1 && grouping != Operation.Grouping.TRANSACTION
                        ? Optional.empty()
                        : of(
                                new Operation.OnDocuments(
                                        gets.getFirst().table(),
                                        gets.stream()
                                                .<DocumentOperation>map(get -> new DocumentOperation.Read(
                                                        new DocumentForm(sample.keyOf(get.table())).keyOf(get.key())))
                                                .toList(),
                                        gets.size() > 1),
                                sample);
            case Operation.Paged(var plan, var _) ->
                Optional.of(plan.requests().getFirst())
                        .filter(read -> !(read instanceof Query query && query.fromStatement()))
                        .map(read -> form(
                                Operation.Grouping.ALONE,
                                List.of(new FormWriter()
                                        .action(
                                                read,
                                                sample.model()
                                                        .table(read.source().table())
                                                        .orElseThrow()
                                                        .keyOf(read.source())))));
            case Operation.Gets(var gets, var grouping) ->
                Optional.of(form(
                        grouping,
                        gets.stream().map(get -> new FormWriter().action(get)).toList()));
            case Operation.Writes(var writes, var grouping, var _) ->
                Optional.of(form(
                        grouping,
                        writes.stream()
                                .map(write -> new FormWriter().action(write))
                                .toList()));
        };
    }

    private static RequestForm form(Operation.Grouping grouping, List<Action> actions) {
        return new RequestForm(
                Stream.of(Call.values())
                        .filter(call -> call.grouping() == grouping
                                && call.verbs().contains(actions.getFirst().verb()))
                        .findFirst()
                        .orElseThrow(),
                actions);
    }

    private Action action(PagedRead read, Key key) {
        ReadOptions options = read.options();
        put(Slot.FILTER, options.filter());
        texts.put(Slot.LIMIT, options.limit() == ReadOptions.NO_LIMIT ? "" : Integer.toString(options.limit()));
        turn(Slot.CONSISTENT, options.consistent());
        SortTest test = SortTest.BEGINS_WITH;
        if (read instanceof Query query) {
            turn(Slot.DESCENDING, query.descending());
            for (Condition condition : query.key().terms()) {
                KeyTerm term = requireNonNull(KeyTerm.of(condition));
                texts.put(
                        new Place.KeyValue(term.attribute()),
                        ValueText.of(term.values().getFirst()));
                test = key.partition().contains(term.attribute()) ? test : testOf(term);
            }
        } else if (read instanceof Scan scan && scan.totalSegments() > 1) {
            texts.put(Slot.SEGMENT, Integer.toString(scan.segment()));
            texts.put(Slot.TOTAL_SEGMENTS, Integer.toString(scan.totalSegments()));
        }
        return new Action(read instanceof Query ? Verb.QUERY : Verb.SCAN, read.source(), test, texts);
    }

    private SortTest testOf(KeyTerm term) {
        return switch (term) {
            case KeyTerm.BeginsWith _ -> SortTest.BEGINS_WITH;
            case KeyTerm.Between(var _, var _, var high) -> {
                texts.put(Slot.UPPER_BOUND, ValueText.of(high));
                yield SortTest.BETWEEN;
            }
            case KeyTerm.Compared(var _, var relation, var _) ->
                Stream.of(SortTest.values())
                        .filter(test -> test.label().equals(relation.symbol()))
                        .findFirst()
                        .orElseThrow();
        };
    }

    private Action action(Get get) {
        turn(Slot.CONSISTENT, get.consistent());
        return keyed(Verb.GET, get.table(), get.key());
    }

    private Action action(Write write) {
        if (write instanceof Write.UpdateItem update) {
            texts.put(Slot.UPDATE, of(update.update()));
        }
        put(Slot.CONDITION, write.condition());
        return switch (write) {
            case Write.PutItem put ->
                keyed(Verb.PUT, put.table(), Item.EMPTY)
                        .with(Slot.ITEM, put.item().toString());
            case Write.UpdateItem update -> keyed(Verb.UPDATE, update.table(), update.key());
            case Write.DeleteItem delete -> keyed(Verb.DELETE, delete.table(), delete.key());
            case Write.ConditionCheck check -> keyed(Verb.CHECK, check.table(), check.key());
        };
    }

    private Action keyed(Verb verb, String table, Item key) {
        key.toMap().forEach((name, value) -> texts.put(new Place.KeyValue(name), ValueText.of(value)));
        return new Action(verb, Source.of(table), SortTest.BEGINS_WITH, texts);
    }

    private void turn(Slot slot, boolean on) {
        texts.put(slot, on ? "on" : "");
    }

    private void put(Slot slot, Condition condition) {
        texts.put(slot, condition.isAlways() ? "" : of(condition));
    }

    private String of(Update update) {
        var sections = new LinkedHashMap<String, List<String>>();
        for (Update.Action action : update.actions()) {
            String path = of(action.path());
            Map.Entry<String, String> clause = switch (action) {
                case Update.Assign(var _, var value) -> Map.entry("SET", path + " = " + of(value));
                case Update.Remove _ -> Map.entry("REMOVE", path);
                case Update.Add(var _, var amount) -> Map.entry("ADD", path + " " + of(new Operand.Literal(amount)));
                case Update.Delete(var _, var members) ->
                    Map.entry("DELETE", path + " " + of(new Operand.Literal(members)));
            };
            sections.computeIfAbsent(clause.getKey(), _ -> new ArrayList<>()).add(clause.getValue());
        }
        return sections.entrySet().stream()
                .map(section -> section.getKey() + " " + String.join(", ", section.getValue()))
                .collect(joining(" "));
    }

    private String of(Condition condition) {
        return switch (condition) {
            case Condition.Comparison(var left, var relation, var right) ->
                of(left) + " " + relation.symbol() + " " + of(right);
            case Condition.Between(var subject, var low, var high) ->
                of(subject) + " BETWEEN " + of(low) + " AND " + of(high);
            case Condition.In(var subject, var candidates) ->
                of(subject) + call(" IN ", candidates.toArray(Operand[]::new));
            case Condition.Exists(var path) -> call("attribute_exists", path);
            case Condition.HasType(var subject, var type) -> call("attribute_type", subject, type);
            case Condition.BeginsWith(var subject, var prefix) -> call("begins_with", subject, prefix);
            case Condition.Contains(var subject, var part) -> call("contains", subject, part);
            case Condition.Not(Condition.Exists(var path)) -> call("attribute_not_exists", path);
            case Condition.Not(var negated) -> "NOT (" + of(negated) + ")";
            // The API has no word for "true".
            case Condition.And(var all)
            when all.isEmpty() -> of(new Operand.Literal(Value.of(1))) + " = " + of(new Operand.Literal(Value.of(1)));
            case Condition.And(var all) ->
                all.stream()
                        .map(each -> each instanceof Condition.Or ? "(" + of(each) + ")" : of(each))
                        .collect(joining(" AND "));
            case Condition.Or(var any) -> any.stream().map(this::of).collect(joining(" OR "));
        };
    }

    private String of(Operand operand) {
        return switch (operand) {
            case Path(var attribute, var steps) ->
                name(attribute)
                        + steps.stream()
                                .map(step -> switch (step) {
                                    case Path.Member(var member) -> "." + name(member);
                                    case Path.Element(int index) -> "[" + index + "]";
                                })
                                .collect(joining());
            case Operand.Literal(var value) ->
                define(":v" + ++values, Json.oneLine(json -> DynamoJson.write(json, value)));
            case Operand.Size(var subject) -> call("size", subject);
            case Operand.IfNotExists(var path, var otherwise) -> call("if_not_exists", path, otherwise);
            case Operand.ListAppend(var first, var second) -> call("list_append", first, second);
            case Operand.Sum(var left, var right) -> of(left) + " + " + of(right);
            case Operand.Difference(var left, var right) -> of(left) + " - " + of(right);
        };
    }

    private String call(String function, Operand... arguments) {
        return Stream.of(arguments).map(this::of).collect(joining(", ", function + "(", ")"));
    }

    private String name(String attribute) {
        String placeholder = attribute.matches("[A-Za-z]\\w{0,40}") ? "#" + attribute : "#_" + names.size();
        return define(names.computeIfAbsent(attribute, _ -> placeholder), attribute);
    }

    private String define(String placeholder, String meaning) {
        texts.put(new Place.Placeholder(placeholder), meaning);
        return placeholder;
    }
}
