package dev.keyloom.model.expression;

import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.value.Value;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Something that has a value when a pattern runs. */
public sealed interface Term {
    /** An attribute of the item in question, or a member inside one. */
    record Own(Path path) implements Term {
        public String attribute() {
            return path.attribute();
        }
    }

    record Parameter(String name) implements Term {}

    /** An attribute of what an earlier step read: of its current item in a repetition, and otherwise of its first. */
    record Earlier(String result, String attribute) implements Term {}

    record Literal(Value value) implements Term {}

    record Sum(Term left, Term right) implements Term {}

    record Difference(Term left, Term right) implements Term {}

    static Term own(String attribute) {
        return new Own(Path.of(attribute));
    }

    default String text() {
        return ExpressionText.of(this);
    }

    /** The terms that it is made of, none of them a sum or a difference. */
    default Stream<Term> leaves() {
        return switch (this) {
            case Sum(var left, var right) -> Stream.concat(left.leaves(), right.leaves());
            case Difference(var left, var right) -> Stream.concat(left.leaves(), right.leaves());
            case Own _, Parameter _, Earlier _, Literal _ -> Stream.of(this);
        };
    }

    /** The same term with each leaf replaced. */
    default Term map(UnaryOperator<Term> change) {
        return switch (this) {
            case Sum(var left, var right) -> new Sum(left.map(change), right.map(change));
            case Difference(var left, var right) -> new Difference(left.map(change), right.map(change));
            case Own _, Parameter _, Earlier _, Literal _ -> change.apply(this);
        };
    }

    /** Whether its value is known before any item is looked at. */
    default boolean isGiven() {
        return leaves().noneMatch(Own.class::isInstance);
    }

    /** Whether it is this attribute itself, and no member inside it. */
    default boolean is(String attribute) {
        return equals(own(attribute));
    }

    /** A leaf with an attribute under another name. */
    default Term renamed(String from, String to) {
        return this instanceof Own(var path) && path.attribute().equals(from)
                ? new Own(new Path(to, path.steps()))
                : this;
    }
}
