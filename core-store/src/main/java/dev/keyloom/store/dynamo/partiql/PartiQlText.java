package dev.keyloom.store.dynamo.partiql;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.stream.Stream;

/** Names, values and conditions as PartiQL writes them. Whatever a name or string holds stays inside its quotes. */
public final class PartiQlText {
    private PartiQlText() {}

    /** A name, in double quotes if it needs them. */
    public static String name(String name) {
        return Tokens.isPlainName(name) ? name : quotedName(name);
    }

    public static String quotedName(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String of(Source source) {
        return quotedName(source.table()) + (source.index() instanceof String index ? "." + quotedName(index) : "");
    }

    /** A literal. DynamoDB has none for binary values, which are shown as base64 and must be sent as parameters. */
    public static String of(Value value) {
        return switch (value) {
            case StringValue(var text) -> "'" + text.replace("'", "''") + "'";
            case NumberValue number -> number.text();
            case BinaryValue binary -> "`{{" + binary.text() + "}}`";
            case BooleanValue(var truth) -> truth ? "TRUE" : "FALSE";
            case NullValue _ -> "NULL";
            case ListValue(var elements) ->
                elements.stream().map(PartiQlText::of).collect(joining(", ", "[", "]"));
            case SetValue(var _, var members) ->
                members.stream().map(PartiQlText::of).collect(joining(", ", "<<", ">>"));
            case MapValue(var members) ->
                members.entrySet().stream()
                        .map(member -> of(Value.of(member.getKey())) + ": " + of(member.getValue()))
                        .collect(joining(", ", "{", "}"));
        };
    }

    public static String of(Operand operand) {
        return switch (operand) {
            case Path(var attribute, var steps) ->
                name(attribute) + steps.stream().map(PartiQlText::of).collect(joining());
            case Operand.Literal(var value) -> of(value);
            case Operand.Size(var subject) -> call("size", subject);
            case Operand.IfNotExists(var path, var otherwise) -> call("if_not_exists", path, otherwise);
            case Operand.ListAppend(var first, var second) -> call("list_append", first, second);
            case Operand.Sum(var left, var right) -> of(left) + " + " + of(right);
            case Operand.Difference(var left, var right) -> of(left) + " - " + of(right);
        };
    }

    public static String of(Condition condition) {
        return switch (condition) {
            case Condition.Comparison(var left, var relation, var right) ->
                of(left) + " " + relation.symbol() + " " + of(right);
            case Condition.Between(var subject, var low, var high) ->
                of(subject) + " BETWEEN " + of(low) + " AND " + of(high);
            case Condition.In(var subject, var candidates) ->
                of(subject) + candidates.stream().map(PartiQlText::of).collect(joining(", ", " IN [", "]"));
            case Condition.Exists(var path) -> of(path) + " IS NOT MISSING";
            case Condition.HasType(var subject, var type) -> call("attribute_type", subject, type);
            case Condition.BeginsWith(var subject, var prefix) -> call("begins_with", subject, prefix);
            case Condition.Contains(var subject, var part) -> call("contains", subject, part);
            case Condition.Not(Condition.Exists(var path)) -> of(path) + " IS MISSING";
            case Condition.Not(Condition.Not(var twiceNegated)) -> of(twiceNegated);
            case Condition.Not(var negated) -> "NOT (" + of(negated) + ")";
            case Condition.And(var all) ->
                all.stream().map(PartiQlText::withinAnd).collect(joining(" AND "));
            case Condition.Or(var any) -> any.stream().map(PartiQlText::of).collect(joining(" OR "));
        };
    }

    public static String of(Update.Action action) {
        String path = of(action.path());
        return switch (action) {
            case Update.Assign(var _, var value) -> "SET " + path + " = " + of(value);
            case Update.Remove _ -> "REMOVE " + path;
            case Update.Add(var _, var amount) -> "ADD " + path + " " + of(amount);
            case Update.Delete(var _, var members) -> "DELETE " + path + " " + of(members);
        };
    }

    private static String of(Path.Step step) {
        return switch (step) {
            case Path.Member(var name) -> "." + name(name);
            case Path.Element(int index) -> "[" + index + "]";
        };
    }

    private static String withinAnd(Condition condition) {
        return condition instanceof Condition.Or || condition instanceof Condition.Not(Condition.Not _)
                ? "(" + of(condition) + ")"
                : of(condition);
    }

    private static String call(String function, Operand... arguments) {
        return Stream.of(arguments).map(PartiQlText::of).collect(joining(", ", function + "(", ")"));
    }
}
