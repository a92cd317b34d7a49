package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.value.Value;
import java.util.stream.Stream;

/** Something that has a value for an item. All but paths, literals and sizes belong to updates. */
public sealed interface Operand
        permits Path,
                Operand.Literal,
                Operand.Size,
                Operand.IfNotExists,
                Operand.ListAppend,
                Operand.Sum,
                Operand.Difference {
    record Literal(Value value) implements Operand {}

    record Size(Operand of) implements Operand {}

    record IfNotExists(Path path, Operand otherwise) implements Operand {}

    record ListAppend(Operand first, Operand second) implements Operand {}

    record Sum(Operand left, Operand right) implements Operand {}

    record Difference(Operand left, Operand right) implements Operand {}

    /** Every path that it reads. */
    default Stream<Path> paths() {
        return switch (this) {
            case Path path -> Stream.of(path);
            case Literal _ -> Stream.empty();
            case Size(var of) -> of.paths();
            case IfNotExists(var path, var otherwise) -> Stream.concat(path.paths(), otherwise.paths());
            case ListAppend(var first, var second) -> Stream.concat(first.paths(), second.paths());
            case Sum(var left, var right) -> Stream.concat(left.paths(), right.paths());
            case Difference(var left, var right) -> Stream.concat(left.paths(), right.paths());
        };
    }
}
