package dev.keyloom.model.expression;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the language into the engine's conditions and operands, given the values of parameters and earlier results. */
public final class Binder {
    /** For what speaks only of the item. */
    public static final Binder CLOSED = new Binder(leaf -> {
        throw new DesignException(leaf.text() + " has no value here");
    });

    private static final Operand NOTHING = new Operand.Literal(NullValue.NULL);
    private static final Condition NEVER = new Condition.Not(Condition.always());

    private final Function<Term, @Nullable Value> given;

    /** The function gives the value of a parameter or an earlier result, or null if there is none. */
    public Binder(Function<Term, @Nullable Value> given) {
        this.given = given;
    }

    /** Whether it holds for an entity's values. Values that cannot be compared make it false. */
    public boolean holds(Expression expression, Item values) {
        try {
            return condition(expression, values.isEmpty() ? "" : values.names().getFirst())
                    .test(values);
        } catch (DynamoException incomparable) {
            return false;
        }
    }

    /** The condition, in which the item exists if it has the key attribute. */
    public Condition condition(Expression expression, String keyAttribute) {
        Function<List<Expression>, List<Condition>> each =
                all -> all.stream().map(one -> condition(one, keyAttribute)).toList();
        return switch (expression) {
            case Expression.Comparison(var left, var relation, var right) ->
                new Condition.Comparison(operand(left), relation, operand(right));
            case Expression.Between(var subject, var low, var high) ->
                between(operand(subject), operand(low), operand(high));
            case Expression.Among(var subject, var candidates) ->
                new Condition.In(
                        operand(subject), candidates.stream().map(this::operand).toList());
            case Expression.BeginsWith(var subject, var prefix) ->
                new Condition.BeginsWith(operand(subject), operand(prefix));
            case Expression.Contains(var subject, var part) -> new Condition.Contains(operand(subject), operand(part));
            case Expression.HasValue(Term.Own(var path)) -> new Condition.Exists(path);
            case Expression.HasValue(var subject) -> operand(subject).equals(NOTHING) ? NEVER : Condition.always();
            case Expression.ItemExists _ ->
                new Condition.Exists(dev.keyloom.store.dynamo.expression.Path.of(keyAttribute));
            case Expression.Not(var negated) -> new Condition.Not(condition(negated, keyAttribute));
            case Expression.And(var all) -> Condition.allOf(each.apply(all));
            case Expression.Or(var any) -> Condition.anyOf(each.apply(any));
        };
    }

    /** What is given is worked out here, and the rest is left to the engine. A value that is not there is null. */
    public Operand operand(Term term) {
        return switch (term) {
            case Term.Own(var path) -> path;
            case Term.Sum(var left, var right) when !term.isGiven() -> new Operand.Sum(operand(left), operand(right));
            case Term.Difference(var left, var right)
            when !term.isGiven() -> new Operand.Difference(operand(left), operand(right));
            default -> new Operand.Literal(requireNonNullElse(valueOf(term, Item.EMPTY), NullValue.NULL));
        };
    }

    public @Nullable Value valueOf(Term term, Item values) {
        return switch (term) {
            case Term.Own(var path) -> path.in(values);
            case Term.Literal(var value) -> value;
            case Term.Parameter _, Term.Earlier _ -> given.apply(term);
            case Term.Sum(var left, var right) -> number(left, values).plus(number(right, values));
            case Term.Difference(var left, var right) -> number(left, values).minus(number(right, values));
        };
    }

    /** The service refuses bounds in the wrong order, where an intent just means that nothing lies between them. */
    private static Condition between(Operand subject, Operand low, Operand high) {
        boolean reversed = low instanceof Operand.Literal(Scalar from)
                && high instanceof Operand.Literal(Scalar to)
                && from.type() == to.type()
                && Scalar.compare(from, to) > 0;
        return reversed
                ? Condition.allOf(List.of(
                        new Condition.Comparison(subject, Relation.GREATER_OR_EQUAL, low),
                        new Condition.Comparison(subject, Relation.LESS_OR_EQUAL, high)))
                : new Condition.Between(subject, low, high);
    }

    private NumberValue number(Term term, Item values) {
        if (valueOf(term, values) instanceof NumberValue number) {
            return number;
        }
        throw DynamoException.invalid(term.text() + " is not a number");
    }
}
