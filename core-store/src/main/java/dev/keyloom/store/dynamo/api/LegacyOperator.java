package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** A ComparisonOperator, in the order in which the service lists them. */
enum LegacyOperator {
    IN,
    NULL,
    BETWEEN,
    LT,
    NOT_CONTAINS,
    EQ,
    GT,
    NOT_NULL,
    NE,
    LE,
    BEGINS_WITH,
    GE,
    CONTAINS;

    static final Shape SHAPE =
            new Shape.Choice(Stream.of(values()).map(LegacyOperator::name).toList());

    Condition on(String attribute, List<Value> values) {
        check(values);
        Path path = Path.of(attribute);
        List<Operand> operands =
                values.stream().<Operand>map(Operand.Literal::new).toList();
        return switch (this) {
            case NULL -> new Condition.Not(new Condition.Exists(path));
            case NOT_NULL -> new Condition.Exists(path);
            case EQ -> new Condition.Comparison(path, Relation.EQUAL, operands.getFirst());
            case NE -> new Condition.Comparison(path, Relation.NOT_EQUAL, operands.getFirst());
            case LT -> new Condition.Comparison(path, Relation.LESS, operands.getFirst());
            case LE -> new Condition.Comparison(path, Relation.LESS_OR_EQUAL, operands.getFirst());
            case GT -> new Condition.Comparison(path, Relation.GREATER, operands.getFirst());
            case GE -> new Condition.Comparison(path, Relation.GREATER_OR_EQUAL, operands.getFirst());
            case BEGINS_WITH -> new Condition.BeginsWith(path, operands.getFirst());
            case CONTAINS -> new Condition.Contains(path, operands.getFirst());
            case NOT_CONTAINS -> new Condition.Not(new Condition.Contains(path, operands.getFirst()));
            case BETWEEN -> new Condition.Between(path, operands.getFirst(), operands.getLast());
            case IN ->
                Condition.anyOf(values.stream()
                        .map(value -> Condition.equal(attribute, value))
                        .toList());
        };
    }

    boolean isIndexable() {
        return this != IN && this != NULL && this != NOT_NULL && this != NE && this != CONTAINS && this != NOT_CONTAINS;
    }

    boolean takesValues() {
        return this != NULL && this != NOT_NULL;
    }

    private void check(List<Value> values) {
        if (this == IN ? values.isEmpty() : values.size() != (this == BETWEEN ? 2 : takesValues() ? 1 : 0)) {
            throw DynamoException.invalidParameter(
                    "Invalid number of argument(s) for the " + this + " ComparisonOperator");
        }
        for (Value value : values) {
            if (value.type() != values.getFirst().type()) {
                throw DynamoException.invalidParameter(
                        "AttributeValues inside AttributeValueList must be of same type");
            }
            if (!admits(value.type())) {
                throw DynamoException.invalidParameter(
                        "ComparisonOperator " + this + " is not valid for " + value.type() + " AttributeValue type");
            }
        }
        if (this == BETWEEN && Scalar.compare((Scalar) values.getFirst(), (Scalar) values.getLast()) > 0) {
            throw DynamoException.invalid(
                    "The BETWEEN condition was provided a range where the lower bound is greater than the upper bound");
        }
    }

    private boolean admits(ValueType type) {
        return switch (this) {
            case EQ, NE, NULL, NOT_NULL -> true;
            case CONTAINS, NOT_CONTAINS -> type.isScalar() || type == ValueType.BOOL || type == ValueType.NULL;
            case BEGINS_WITH -> type == ValueType.S || type == ValueType.B;
            case LT, LE, GT, GE, BETWEEN, IN -> type.isScalar();
        };
    }
}
