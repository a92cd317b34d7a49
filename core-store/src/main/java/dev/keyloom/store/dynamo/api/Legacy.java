package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.map;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.structure;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiFunction;

/** The members that came before expressions, read into the same trees. */
final class Legacy {
    static final Shape.Structure OPERATOR = members().optional("ConditionalOperator", choice("OR", "AND"));

    static final Shape CONDITIONS = map(structure("Condition")
            .optional("AttributeValueList", list(ATTRIBUTES))
            .required("ComparisonOperator", LegacyOperator.SHAPE));

    static final Shape.Structure EXPECTED = OPERATOR.optional(
            "Expected",
            map(structure("ExpectedAttributeValue")
                    .optional("Value", ATTRIBUTES)
                    .optional("Exists", FLAG)
                    .optional("AttributeValueList", list(ATTRIBUTES))
                    .optional("ComparisonOperator", LegacyOperator.SHAPE)));

    static final Shape UPDATES = map(structure("AttributeValueUpdate")
            .optional("Value", ATTRIBUTES)
            .optional("Action", choice("ADD", "DELETE", "PUT")));

    private static final int MAX_KEY_CONDITIONS = 2 * KeySchema.MAX_ATTRIBUTES_PER_PART;

    private Legacy() {}

    static Projection projection(Input request) {
        if (!request.has("AttributesToGet")) {
            return Projection.ALL;
        }
        var names = new LinkedHashSet<String>();
        for (String name : request.texts("AttributesToGet")) {
            if (!names.add(name)) {
                throw DynamoException.invalidParameter("Duplicate value in attribute name: " + name);
            }
        }
        return new Projection(names.stream().map(Path::of).toList());
    }

    static Condition expected(Input request) {
        return joined(request, each(request, "Expected", Legacy::expectation));
    }

    static Condition filter(Input request, String member) {
        return joined(request, each(request, member, Legacy::comparison));
    }

    static Condition keyCondition(Input request) {
        if (!request.has("KeyConditions")) {
            throw DynamoException.invalid(
                    "Either the KeyConditions or KeyConditionExpression parameter must be specified in the request.");
        }
        List<Condition> terms = each(request, "KeyConditions", Legacy::comparison);
        if (terms.isEmpty() || terms.size() > MAX_KEY_CONDITIONS) {
            throw DynamoException.invalid("Conditions can be of length 1 or 2 only");
        }
        if (!request.map("KeyConditions").values().stream()
                .map(Legacy::operatorOf)
                .allMatch(LegacyOperator::isIndexable)) {
            throw DynamoException.invalid("Attempted conditional constraint is not an indexable operation");
        }
        return Condition.allOf(terms);
    }

    static Update update(Input request) {
        return new Update(each(request, "AttributeUpdates", (name, update) -> action(Path.of(name), update)));
    }

    /** Unlike an expression's REMOVE, such an update creates no item. */
    static boolean onlyDeletes(Input request) {
        Collection<Input> updates = request.map("AttributeUpdates").values();
        return !updates.isEmpty()
                && updates.stream().allMatch(update -> update.text("Action").equals("DELETE"));
    }

    private static Condition joined(Input request, List<Condition> conditions) {
        if (request.has("ConditionalOperator") && conditions.isEmpty()) {
            throw DynamoException.invalid("ConditionalOperator cannot be used without Filter or Expected");
        }
        return request.text("ConditionalOperator").equals("OR")
                ? Condition.anyOf(conditions)
                : Condition.allOf(conditions);
    }

    private static Condition comparison(String attribute, Input condition) {
        return operatorOf(condition).on(attribute, condition.values("AttributeValueList"));
    }

    private static Condition expectation(String attribute, Input expected) {
        boolean hasList = expected.has("AttributeValueList");
        boolean hasValue = expected.has("Value");
        refuseIf(hasList && hasValue, "Value and AttributeValueList cannot be used together", attribute);
        List<Value> values =
                hasValue ? List.of(expected.structure("Value").asValue()) : expected.values("AttributeValueList");
        if (expected.has("ComparisonOperator")) {
            LegacyOperator operator = operatorOf(expected);
            refuseIf(expected.has("Exists"), "Exists and ComparisonOperator cannot be used together", attribute);
            refuseIf(
                    operator.takesValues() && !hasList && !hasValue,
                    "Value or AttributeValueList must be used with ComparisonOperator: " + operator,
                    attribute);
            return operator.on(attribute, values);
        }
        boolean exists = expected.flag("Exists", true);
        refuseIf(hasList, "AttributeValueList can only be used with a ComparisonOperator", attribute);
        refuseIf(
                exists && !hasValue,
                "Value must be provided when Exists is " + (expected.has("Exists") ? "true" : "null"),
                attribute);
        refuseIf(!exists && hasValue, "Value cannot be used when Exists is false", attribute);
        return (exists ? LegacyOperator.EQ : LegacyOperator.NULL).on(attribute, values);
    }

    private static Update.Action action(Path path, Input update) {
        String action = update.text("Action", "PUT");
        if (!update.has("Value")) {
            if (!action.equals("DELETE")) {
                throw DynamoException.invalidParameter(
                        "Only DELETE action is allowed when no attribute value is specified");
            }
            return new Update.Remove(path);
        }
        Value value = update.structure("Value").asValue();
        return switch (action) {
            case "PUT" -> new Update.Assign(path, new Operand.Literal(value));
            case "DELETE" -> {
                if (!value.type().isSet()) {
                    throw DynamoException.invalidParameter(
                            "DELETE action with value is not supported for the type " + value.type());
                }
                yield new Update.Delete(path, value);
            }
            default -> addition(path, value);
        };
    }

    /** Unlike an expression's ADD, this one also appends to a list. */
    private static Update.Action addition(Path path, Value value) {
        return switch (value) {
            case NumberValue _, SetValue _ -> new Update.Add(path, value);
            case ListValue _ ->
                new Update.Assign(
                        path,
                        new Operand.ListAppend(
                                new Operand.IfNotExists(path, new Operand.Literal(new ListValue(List.of()))),
                                new Operand.Literal(value)));
            default ->
                throw DynamoException.invalidParameter("ADD action is not supported for the type " + value.type());
        };
    }

    private static LegacyOperator operatorOf(Input condition) {
        return LegacyOperator.valueOf(condition.text("ComparisonOperator"));
    }

    private static <T> List<T> each(Input request, String member, BiFunction<String, Input, T> reader) {
        return request.has(member)
                ? request.map(member).entrySet().stream()
                        .map(entry -> reader.apply(entry.getKey(), entry.getValue()))
                        .toList()
                : List.of();
    }

    private static void refuseIf(boolean faulty, String reason, String attribute) {
        if (faulty) {
            throw DynamoException.invalidParameter(reason + " for Attribute: " + attribute);
        }
    }
}
