package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.Set;

/** The functions of the expression language, by name. Both parsers build calls here. */
public final class Functions {
    private static final Set<String> OF_CONDITIONS =
            Set.of("attribute_exists", "attribute_not_exists", "attribute_type", "begins_with", "contains", "size");
    private static final Set<String> OF_UPDATES = Set.of("if_not_exists", "list_append");

    private static final int MAX_IN_UPDATE = 300;

    private Functions() {}

    /** A call that stands as a condition. */
    public static Condition test(String name, List<Operand> arguments) {
        return switch (name) {
            case "attribute_exists" -> new Condition.Exists(path(name, exactly(1, name, arguments)));
            case "attribute_not_exists" ->
                new Condition.Not(new Condition.Exists(path(name, exactly(1, name, arguments))));
            case "attribute_type" -> new Condition.HasType(exactly(2, name, arguments), arguments.getLast());
            case "begins_with" -> new Condition.BeginsWith(exactly(2, name, arguments), arguments.getLast());
            case "contains" -> new Condition.Contains(exactly(2, name, arguments), arguments.getLast());
            default -> throw misplaced(name, OF_CONDITIONS, "a condition");
        };
    }

    /** A call that gives a value inside a condition. */
    public static Operand inCondition(String name, List<Operand> arguments) {
        if (!name.equals("size")) {
            throw misplaced(name, OF_CONDITIONS, "a condition");
        }
        Operand subject = exactly(1, name, arguments);
        OperandTypes.require(
                name, type -> type != ValueType.N && type != ValueType.BOOL && type != ValueType.NULL, subject);
        return new Operand.Size(subject);
    }

    /** A call that gives a value inside an update. */
    public static Operand inUpdate(String name, List<Operand> arguments) {
        return switch (name) {
            case "if_not_exists" ->
                new Operand.IfNotExists(path(name, exactly(2, name, arguments)), arguments.getLast());
            case "list_append" -> {
                OperandTypes.require(name, ValueType.L::equals, exactly(2, name, arguments), arguments.getLast());
                yield new Operand.ListAppend(arguments.getFirst(), arguments.getLast());
            }
            default -> throw misplaced(name, OF_UPDATES, "an update");
        };
    }

    /** A sum or a difference, by its operator. */
    public static Operand arithmetic(Operand left, String operator, Operand right) {
        OperandTypes.require(operator, ValueType.N::equals, left, right);
        return operator.equals("+") ? new Operand.Sum(left, right) : new Operand.Difference(left, right);
    }

    /** Refuses an update with more operators and calls than the service allows, which also bounds its depth. */
    public static void requireFewInUpdate(int operators) {
        if (operators > MAX_IN_UPDATE) {
            throw DynamoException.invalid("The expression has too many operators; operator count: " + operators);
        }
    }

    /** Checks the number of arguments, and gives the first. */
    private static Operand exactly(int count, String name, List<Operand> arguments) {
        if (arguments.size() != count) {
            throw DynamoException.invalid(
                    "Incorrect number of operands for operator or function; operator or function: %s, number of operands: %d"
                            .formatted(name, arguments.size()));
        }
        return arguments.getFirst();
    }

    private static Path path(String name, Operand operand) {
        if (operand instanceof Path path) {
            return path;
        }
        throw DynamoException.invalid("Operator or function requires a document path; operator or function: " + name);
    }

    private static DynamoException misplaced(String name, Set<String> family, String kindOfExpression) {
        String problem;
        if (family.contains(name)) {
            problem = "The function is not allowed to be used this way in an expression";
        } else if (OF_CONDITIONS.contains(name) || OF_UPDATES.contains(name)) {
            problem = "The function is not allowed in " + kindOfExpression + " expression";
        } else {
            problem = "Invalid function name";
        }
        return DynamoException.invalid(problem + "; function: " + name);
    }
}
