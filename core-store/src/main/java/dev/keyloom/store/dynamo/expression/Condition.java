package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A key condition, filter or write condition. The constructors refuse what the service refuses before it reads. */
public sealed interface Condition {

    record Comparison(Operand left, Relation relation, Operand right) implements Condition {
        public Comparison {
            if (relation.needsOrder()) {
                OperandTypes.require(relation.symbol(), ValueType::isScalar, left, right);
            }
        }
    }

    record Between(Operand subject, Operand low, Operand high) implements Condition {
        public Between {
            OperandTypes.require("BETWEEN", ValueType::isScalar, subject, low, high);
            if (low instanceof Operand.Literal(Scalar from) && high instanceof Operand.Literal(Scalar to)) {
                OperandTypes.requireOrderedBounds(from, to);
            }
        }
    }

    record In(Operand subject, List<Operand> candidates) implements Condition {
        private static final int MAX_CANDIDATES = 100;

        public In {
            if (candidates.size() > MAX_CANDIDATES) {
                throw DynamoException.invalid(
                        "The IN operator is provided with too many operands; number of operands: " + candidates.size());
            }
            candidates = List.copyOf(candidates);
        }
    }

    record Exists(Path path) implements Condition {}

    record HasType(Operand subject, Operand type) implements Condition {
        public HasType {
            OperandTypes.require("attribute_type", ValueType.S::equals, type);
            if (type instanceof Operand.Literal(StringValue(var tag)) && ValueType.ofTag(tag) == null) {
                throw DynamoException.invalid("Invalid attribute type name found; type: " + tag
                        + ", valid types: {B,NULL,SS,BOOL,L,BS,N,NS,S,M}");
            }
        }
    }

    record BeginsWith(Operand subject, Operand prefix) implements Condition {
        public BeginsWith {
            OperandTypes.require("begins_with", type -> type == ValueType.S || type == ValueType.B, subject, prefix);
        }
    }

    record Contains(Operand subject, Operand part) implements Condition {}

    record Not(Condition negated) implements Condition {}

    record And(List<Condition> all) implements Condition {
        public And {
            all = List.copyOf(all);
        }
    }

    record Or(List<Condition> any) implements Condition {
        public Or {
            any = List.copyOf(any);
        }
    }

    /** Holds for every item, and for a missing one. */
    static Condition always() {
        return new And(List.of());
    }

    static Condition equal(String attribute, Value value) {
        return new Comparison(Path.of(attribute), Relation.EQUAL, new Operand.Literal(value));
    }

    static Condition allOf(List<Condition> conditions) {
        return conditions.size() == 1 ? conditions.getFirst() : new And(conditions);
    }

    static Condition anyOf(List<Condition> conditions) {
        return conditions.size() == 1 ? conditions.getFirst() : new Or(conditions);
    }

    default boolean test(Item item) {
        return Evaluator.holds(this, item);
    }

    default boolean isAlways() {
        return this instanceof And(var all) && all.isEmpty();
    }

    /** The conditions that must all hold, with nested ANDs laid flat. */
    default List<Condition> terms() {
        if (!(this instanceof And(var all))) {
            return List.of(this);
        }
        var terms = new ArrayList<Condition>();
        all.forEach(condition -> terms.addAll(condition.terms()));
        return terms;
    }

    /** Every path that it reads. */
    default Stream<Path> paths() {
        return switch (this) {
            case Comparison(var left, var _, var right) -> pathsOf(left, right);
            case Between(var subject, var low, var high) -> pathsOf(subject, low, high);
            case In(var subject, var candidates) ->
                Stream.concat(subject.paths(), candidates.stream().flatMap(Operand::paths));
            case Exists(var path) -> path.paths();
            case HasType(var subject, var type) -> pathsOf(subject, type);
            case BeginsWith(var subject, var prefix) -> pathsOf(subject, prefix);
            case Contains(var subject, var part) -> pathsOf(subject, part);
            case Not(var negated) -> negated.paths();
            case And(var all) -> all.stream().flatMap(Condition::paths);
            case Or(var any) -> any.stream().flatMap(Condition::paths);
        };
    }

    private static Stream<Path> pathsOf(Operand... operands) {
        return Stream.of(operands).flatMap(Operand::paths);
    }
}
