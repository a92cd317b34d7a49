package dev.keyloom.store.dynamo.expression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What conditions and operands mean for an item. A missing attribute is null, and makes every test false but "<>". */
final class Evaluator {
    private Evaluator() {}

    static boolean holds(Condition condition, Item item) {
        return switch (condition) {
            case Condition.Comparison(var left, var relation, var right) ->
                related(valueOf(left, item), relation, valueOf(right, item));
            case Condition.Between(var subject, var low, var high) -> {
                Value value = valueOf(subject, item);
                yield related(value, Relation.GREATER_OR_EQUAL, valueOf(low, item))
                        && related(value, Relation.LESS_OR_EQUAL, valueOf(high, item));
            }
            case Condition.In(var subject, var candidates) -> isAmong(valueOf(subject, item), candidates, item);
            case Condition.Exists(var path) -> path.in(item) != null;
            case Condition.HasType(var subject, var type) ->
                valueOf(subject, item) instanceof Value value
                        && Value.of(value.type().name()).equals(valueOf(type, item));
            case Condition.BeginsWith(var subject, var prefix) ->
                beginsWith(valueOf(subject, item), valueOf(prefix, item));
            case Condition.Contains(var subject, var part) -> contains(valueOf(subject, item), valueOf(part, item));
            case Condition.Not(var negated) -> !holds(negated, item);
            case Condition.And(var all) -> !anyIs(false, all, item);
            case Condition.Or(var any) -> anyIs(true, any, item);
        };
    }

    /** The value of the right side of a SET, where a missing attribute is an error. */
    static Value requiredValueOf(Operand operand, Item item) {
        Value value = valueOf(operand, item);
        if (value == null) {
            throw DynamoException.invalid(
                    "The provided expression refers to an attribute that does not exist in the item");
        }
        return value;
    }

    static DynamoException wrongTypeInUpdate() {
        return DynamoException.invalid("An operand in the update expression has an incorrect data type");
    }

    private static @Nullable Value valueOf(Operand operand, Item item) {
        return switch (operand) {
            case Path path -> path.in(item);
            case Operand.Literal(var value) -> value;
            case Operand.Size(var of) -> sizeOf(valueOf(of, item));
            case Operand.IfNotExists(var path, var otherwise) ->
                path.in(item) instanceof Value present ? present : valueOf(otherwise, item);
            case Operand.ListAppend(var first, var second) -> {
                var elements =
                        new ArrayList<>(typed(ListValue.class, first, item).elements());
                elements.addAll(typed(ListValue.class, second, item).elements());
                yield new ListValue(elements);
            }
            case Operand.Sum(var left, var right) ->
                typed(NumberValue.class, left, item).plus(typed(NumberValue.class, right, item));
            case Operand.Difference(var left, var right) ->
                typed(NumberValue.class, left, item).minus(typed(NumberValue.class, right, item));
        };
    }

    private static <V extends Value> V typed(Class<V> type, Operand operand, Item item) {
        Value value = requiredValueOf(operand, item);
        if (!type.isInstance(value)) {
            throw wrongTypeInUpdate();
        }
        return type.cast(value);
    }

    private static boolean anyIs(boolean outcome, List<Condition> conditions, Item item) {
        for (Condition condition : conditions) {
            if (holds(condition, item) == outcome) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAmong(@Nullable Value value, List<Operand> candidates, Item item) {
        for (Operand candidate : candidates) {
            if (related(value, Relation.EQUAL, valueOf(candidate, item))) {
                return true;
            }
        }
        return false;
    }

    private static boolean related(@Nullable Value left, Relation relation, @Nullable Value right) {
        if (!relation.needsOrder()) {
            return (left != null && left.equals(right)) == (relation == Relation.EQUAL);
        }
        if (!(left instanceof Scalar one && right instanceof Scalar other && one.type() == other.type())) {
            return false;
        }
        int order = Scalar.compare(one, other);
        return order == 0
                ? relation == Relation.LESS_OR_EQUAL || relation == Relation.GREATER_OR_EQUAL
                : order < 0 == (relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL);
    }

    private static boolean beginsWith(@Nullable Value subject, @Nullable Value prefix) {
        if (subject instanceof BinaryValue(var bytes) && prefix instanceof BinaryValue(var start)) {
            return asText(bytes).startsWith(asText(start));
        }
        return subject instanceof StringValue(var text)
                && prefix instanceof StringValue(var start)
                && text.startsWith(start);
    }

    private static boolean contains(@Nullable Value subject, @Nullable Value part) {
        return switch (subject) {
            case StringValue(var text) -> part instanceof StringValue(var piece) && text.contains(piece);
            case BinaryValue(var bytes) ->
                part instanceof BinaryValue(var piece) && asText(bytes).contains(asText(piece));
            case SetValue(var _, var members) -> part instanceof Scalar member && members.contains(member);
            case ListValue(var elements) -> part != null && elements.contains(part);
            case NumberValue _, BooleanValue _, NullValue _, MapValue _ -> false;
            case null -> false;
        };
    }

    private static @Nullable Value sizeOf(@Nullable Value value) {
        return switch (value) {
            case StringValue(var text) -> Value.of(text.length());
            case BinaryValue binary -> Value.of(binary.size());
            case SetValue(var _, var members) -> Value.of(members.size());
            case ListValue(var elements) -> Value.of(elements.size());
            case MapValue(var members) -> Value.of(members.size());
            case NumberValue _, BooleanValue _, NullValue _ -> null;
            case null -> null;
        };
    }

    /** One character for each byte, so that the string searches serve binary values too. */
    private static String asText(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
