package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of the nested loops of a FROM clause. It gives its slot one value after another. */
sealed interface Source {
    int slot();

    /** The container's documents. */
    record Root(int slot) implements Source {}

    /** One value, unless it is undefined. */
    record One(int slot, Expression value) implements Source {}

    /** Each element of an array. */
    record Each(int slot, Expression array) implements Source {}

    /** Each result of a subquery. */
    record Nested(int slot, Select select) implements Source {}

    /** Says whether it came to the end, which it does not once the body says no. */
    default boolean forEach(Row row, BooleanSupplier body) {
        Predicate<JsonValue> visitor = value -> {
            row.step();
            row.slots[slot()] = value;
            return !value.isDefined() || body.getAsBoolean();
        };
        return switch (this) {
            case Root _ ->
                row.documents.forEach(document -> {
                    row.startDocument();
                    return visitor.test(document);
                });
            case One(var _, var value) -> visitor.test(value.in(row));
            case Each(var _, var array) ->
                !(array.in(row) instanceof JsonArray(var elements))
                        || elements.stream().allMatch(visitor);
            case Nested(var _, var select) -> select.forEach(row, visitor);
        };
    }

    default Stream<Expression> expressions() {
        return switch (this) {
            case Root _ -> Stream.empty();
            case One(var _, var value) -> Stream.of(value);
            case Each(var _, var array) -> Stream.of(array);
            case Nested(var _, var select) -> select.expressions();
        };
    }
}
