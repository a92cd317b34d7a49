package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.function.Predicate;

/** The type checks that need no item, because the operand is a literal or a size. */
final class OperandTypes {
    private OperandTypes() {}

    static void require(String operator, Predicate<ValueType> allowed, Operand... operands) {
        for (Operand operand : operands) {
            ValueType type = operand instanceof Operand.Literal(var value)
                    ? value.type()
                    : operand instanceof Operand.Size ? ValueType.N : null;
            if (type != null && !allowed.test(type)) {
                throw DynamoException.invalid(
                        "Incorrect operand type for operator or function; operator or function: %s, operand type: %s"
                                .formatted(operator, type));
            }
        }
    }

    static void requireOrderedBounds(Scalar low, Scalar high) {
        boolean sameType = low.type() == high.type();
        if (sameType && Scalar.compare(low, high) <= 0) {
            return;
        }
        throw DynamoException.invalid(("The BETWEEN operator requires %s; lower bound operand: AttributeValue: {%s:%s},"
                        + " upper bound operand: AttributeValue: {%s:%s}")
                .formatted(
                        sameType
                                ? "upper bound to be greater than or equal to lower bound"
                                : "same data type for lower and upper bounds",
                        low.type(),
                        low.text(),
                        high.type(),
                        high.text()));
    }
}
