package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One term of a key condition: a test of one attribute against values, which some range of keys satisfies. */
public sealed interface KeyTerm {
    String attribute();

    /** The values that it compares with. */
    List<Value> values();

    /** Any comparison but "not equal". */
    record Compared(String attribute, Relation relation, Value value) implements KeyTerm {
        @Override
        public List<Value> values() {
            return List.of(value);
        }
    }

    record Between(String attribute, Value low, Value high) implements KeyTerm {
        @Override
        public List<Value> values() {
            return List.of(low, high);
        }
    }

    record BeginsWith(String attribute, Value prefix) implements KeyTerm {
        @Override
        public List<Value> values() {
            return List.of(prefix);
        }
    }

    /** The term that a condition is, or null if no key range can stand for it. */
    static @Nullable KeyTerm of(Condition condition) {
        return switch (condition) {
            case Condition.Comparison(Path path, var relation, Operand.Literal(var value))
            when path.steps().isEmpty() && relation != Relation.NOT_EQUAL ->
                new Compared(path.attribute(), relation, value);
            case Condition.Comparison(Operand.Literal literal, var relation, Path path) ->
                of(new Condition.Comparison(path, relation.mirrored(), literal));
            case Condition.Between(Path path, Operand.Literal(var low), Operand.Literal(var high))
            when path.steps().isEmpty() -> new Between(path.attribute(), low, high);
            case Condition.BeginsWith(Path path, Operand.Literal(var prefix))
            when path.steps().isEmpty() -> new BeginsWith(path.attribute(), prefix);
            default -> null;
        };
    }

    default boolean isEquality() {
        return this instanceof Compared(var _, var relation, var _) && relation == Relation.EQUAL;
    }
}
