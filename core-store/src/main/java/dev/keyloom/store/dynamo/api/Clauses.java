package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** A request's conditions, update and projection: written either all as expressions, or all with the legacy members. */
final class Clauses {
    private static final Pattern NAME_KEY = Pattern.compile("#\\w+");
    private static final Pattern VALUE_KEY = Pattern.compile(":\\w+");
    private static final int MAX_PLACEHOLDER_BYTES = 2 << 20;
    private static final String PROJECTION = "ProjectionExpression";

    /** The members in which an operation takes its clauses, in the order in which refusals list them. */
    record Form(List<String> expressions, List<String> legacy) {
        static final Form GET = new Form(List.of(PROJECTION), List.of("AttributesToGet"));
        static final Form PUT = new Form(List.of("ConditionExpression"), List.of("Expected", "ConditionalOperator"));
        static final Form UPDATE = new Form(
                List.of("UpdateExpression", "ConditionExpression"),
                List.of("AttributeUpdates", "Expected", "ConditionalOperator"));
        static final Form SCAN = new Form(
                List.of(PROJECTION, "FilterExpression"),
                List.of("AttributesToGet", "ScanFilter", "ConditionalOperator"));
        static final Form QUERY = new Form(
                List.of(PROJECTION, "FilterExpression", "KeyConditionExpression"),
                List.of("AttributesToGet", "QueryFilter", "ConditionalOperator", "KeyConditions"));
    }

    private final Input request;
    private final Expressions expressions;

    private Clauses(Input request, Expressions expressions) {
        this.request = request;
        this.expressions = expressions;
    }

    /** Reads a request's clauses, and then refuses any placeholder that none of them used. */
    static <T> T read(Input request, Form form, Function<Clauses, T> reader) {
        requireOneForm(request, form);
        var expressions = new Expressions(namesOf(request), valuesOf(request));
        T result = reader.apply(new Clauses(request, expressions));
        expressions.requireAllUsed();
        return result;
    }

    Condition condition() {
        return request.has("ConditionExpression")
                ? expressions.condition(request.text("ConditionExpression"))
                : Legacy.expected(request);
    }

    Update update() {
        return request.has("UpdateExpression")
                ? expressions.update(request.text("UpdateExpression"))
                : Legacy.update(request);
    }

    Projection projection() {
        return request.has(PROJECTION) ? expressions.projection(request.text(PROJECTION)) : Legacy.projection(request);
    }

    Condition filter(String legacyMember) {
        return request.has("FilterExpression")
                ? expressions.filter(request.text("FilterExpression"))
                : Legacy.filter(request, legacyMember);
    }

    Condition keyCondition() {
        return request.has("KeyConditionExpression")
                ? expressions.keyCondition(request.text("KeyConditionExpression"))
                : Legacy.keyCondition(request);
    }

    private static void requireOneForm(Input request, Form form) {
        List<String> modern = present(request, form.expressions());
        List<String> legacy = present(request, form.legacy());
        if (!request.has("KeyConditionExpression")) {
            // The one legacy member that may stand beside expressions.
            legacy.remove("KeyConditions");
        }
        if (!modern.isEmpty() && !legacy.isEmpty()) {
            throw DynamoException.invalid(
                    "Can not use both expression and non-expression parameters in the same request: Non-expression parameters: {%s} Expression parameters: {%s}"
                            .formatted(String.join(", ", legacy), String.join(", ", modern)));
        }
        if (request.has("ExpressionAttributeNames") && modern.isEmpty()) {
            throw DynamoException.invalid("ExpressionAttributeNames can only be specified when using expressions");
        }
        modern.remove(PROJECTION);
        if (request.has("ExpressionAttributeValues") && modern.isEmpty() && !form.equals(Form.GET)) {
            List<String> takers = form.expressions().stream()
                    .filter(member -> !member.equals(PROJECTION))
                    .toList();
            throw DynamoException.invalid("ExpressionAttributeValues can only be specified when using expressions: "
                    + String.join(" and ", takers) + (takers.size() == 1 ? " is null" : " are null"));
        }
    }

    private static List<String> present(Input request, List<String> members) {
        var present = new ArrayList<>(members);
        present.removeIf(member -> !request.has(member));
        return present;
    }

    private static Map<String, String> namesOf(Input request) {
        return placeholders(
                request,
                "ExpressionAttributeNames",
                NAME_KEY,
                name -> name.node().stringValue(),
                String::length);
    }

    private static Map<String, Value> valuesOf(Input request) {
        boolean ignored = !request.has("ConditionExpression")
                && !request.has("UpdateExpression")
                && !request.has("FilterExpression")
                && !request.has("KeyConditionExpression");
        return ignored
                ? Map.of()
                : placeholders(request, "ExpressionAttributeValues", VALUE_KEY, Input::asValue, Value::size);
    }

    private static <T> Map<String, T> placeholders(
            Input request, String member, Pattern syntax, Function<Input, T> reader, ToIntFunction<T> sizes) {
        if (!request.has(member)) {
            return Map.of();
        }
        var placeholders = new HashMap<String, T>();
        long bytes = 0;
        for (var entry : request.map(member).entrySet()) {
            String key = entry.getKey();
            if (!syntax.matcher(key).matches()) {
                throw DynamoException.invalid(member + " contains invalid key: Syntax error; key: \"" + key + "\"");
            }
            try {
                T value = reader.apply(entry.getValue());
                placeholders.put(key, value);
                bytes += key.length() + sizes.applyAsInt(value);
            } catch (DynamoException refusal) {
                throw refusal.type() == ErrorType.VALIDATION
                        ? DynamoException.invalid(
                                member + " contains invalid value: " + refusal.getMessage() + " for key " + key)
                        : refusal;
            }
        }
        if (placeholders.isEmpty() || bytes > MAX_PLACEHOLDER_BYTES) {
            throw DynamoException.invalid(
                    member + (placeholders.isEmpty() ? " must not be empty" : " exceeds max size"));
        }
        return placeholders;
    }
}
