package dev.keyloom.store.dynamo.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Holds a request against its {@link Shape}, and words what does not fit as the service does. */
final class ShapeCheck {
    private static final int MOST_REPORTED = 10;
    private static final int LONGEST_QUOTE = 8192;

    /** The way to a value, which is spelled out only for a refusal. */
    private record Place(@Nullable Place parent, Object step, boolean inCollection) {
        String path() {
            String name = step.toString();
            return (parent == null ? "" : parent.path() + ".")
                    + (inCollection ? name + ".member" : uncapitalised(name));
        }
    }

    private final List<String> violations = new ArrayList<>();

    private ShapeCheck() {}

    static void require(Shape.Structure shape, JsonNode request) {
        var check = new ShapeCheck();
        check.visit(shape, request, null);
        int count = check.violations.size();
        if (count > 0) {
            throw DynamoException.invalid(count + (count == 1 ? " validation error" : " validation errors")
                    + " detected: " + String.join("; ", check.violations));
        }
    }

    /** The wording of the service's newer checks, which quote no value. */
    static DynamoException unquoted(String path, String rule) {
        return DynamoException.invalid("1 validation error detected: Value at '" + path
                + "' failed to satisfy constraint: Member must " + rule);
    }

    private void visit(Shape shape, JsonNode node, @Nullable Place place) {
        switch (shape) {
            case Shape.Flag _ -> requireKind(node.isBoolean(), node, "Boolean");
            case Shape.Text(int shortest, int longest, var syntax) -> {
                requireKind(node.isString(), node, "String");
                if (syntax != null && !syntax.matcher(node.stringValue()).matches()) {
                    report(shape, node, place, "Member must satisfy regular expression pattern: " + syntax);
                }
                checkRange("length", node.stringValue().length(), shortest, longest, shape, node, place);
            }
            case Shape.Choice(var words) -> {
                requireKind(node.isString(), node, "String");
                if (!words.contains(node.stringValue())) {
                    report(shape, node, place, "Member must satisfy enum value set: " + words);
                }
            }
            case Shape.Whole(long least, long most) -> {
                requireKind(node.isNumber(), node, most > Integer.MAX_VALUE ? "Long" : "Integer");
                checkRange("value", Input.wholeOf(node), least, most, shape, node, place);
            }
            case Shape.ListOf(var element, int fewest, int most) -> {
                requireKind(node.isArray(), node, "List");
                checkRange("length", node.size(), fewest, most, shape, node, place);
                visitElements(element, node, place);
            }
            case Shape.MapOf(var value) -> visitValues(value, node, place);
            case Shape.Structure(var _, var members) -> {
                requireKind(node.isObject(), node, "Structure");
                for (Shape.Member member : members) {
                    JsonNode child = node.get(member.name());
                    if (member.required() || (child != null && !child.isNull())) {
                        visitRequired(member.shape(), child, new Place(place, member.name(), false));
                    }
                }
            }
        }
    }

    private void visitRequired(Shape shape, @Nullable JsonNode node, Place place) {
        if (node == null || node.isNull()) {
            report(shape, null, place, "Member must not be null");
        } else {
            visit(shape, node, place);
        }
    }

    private void visitElements(Shape element, JsonNode list, @Nullable Place place) {
        for (int i = 0; i < list.size(); i++) {
            visitRequired(element, list.get(i), new Place(place, i + 1, true));
        }
    }

    /** The length of a list in a map is reported as a fault of the map. */
    private void visitValues(Shape value, JsonNode map, @Nullable Place place) {
        requireKind(map.isObject(), map, "Map");
        for (var entry : map.properties()) {
            JsonNode child = entry.getValue();
            if (value instanceof Shape.ListOf(var _, int fewest, int most)
                    && child.isArray()
                    && (child.size() < fewest || child.size() > most)) {
                report(
                        new Shape.MapOf(value),
                        map,
                        place,
                        "Map value must satisfy constraint: [Member must have length less than or equal to %d, Member must have length greater than or equal to %d]"
                                .formatted(most, fewest));
            } else {
                visitRequired(value, child, new Place(place, entry.getKey(), true));
            }
        }
    }

    private void checkRange(
            String measure, long amount, long least, long most, Shape shape, JsonNode node, @Nullable Place place) {
        if (amount < least) {
            report(shape, node, place, "Member must have " + measure + " greater than or equal to " + least);
        } else if (amount > most) {
            report(shape, node, place, "Member must have " + measure + " less than or equal to " + most);
        }
    }

    private void report(Shape shape, @Nullable JsonNode node, @Nullable Place place, String rule) {
        if (violations.size() < MOST_REPORTED) {
            String quote = node == null ? "" : quote(shape, node);
            violations.add("Value %s at '%s' failed to satisfy constraint: %s"
                    .formatted(
                            node == null
                                    ? "null"
                                    : "'" + quote.substring(0, Math.min(quote.length(), LONGEST_QUOTE)) + "'",
                            requireNonNull(place).path(),
                            rule));
        }
    }

    private static String quote(Shape shape, JsonNode node) {
        return switch (shape) {
            case Shape.ListOf(var element, int _, int most)
            when node.isArray() ->
                node.valueStream()
                        .limit(most + 1L)
                        .map(each -> quote(element, each))
                        .collect(joining(", ", "[", "]"));
            case Shape.MapOf(var value)
            when node.isObject() ->
                node.propertyStream()
                        .map(each -> each.getKey() + "=" + quote(value, each.getValue()))
                        .collect(joining(", ", "{", "}"));
            case Shape.Structure(var name, var members)
            when node.isObject() ->
                members.stream()
                        .filter(member -> node.get(member.name()) instanceof JsonNode child && child.isValueNode())
                        .map(member -> uncapitalised(member.name()) + "="
                                + node.get(member.name()).asString())
                        .collect(joining(", ", name + "(", ")"));
            default -> node.asString("");
        };
    }

    private static void requireKind(boolean fits, JsonNode node, String kind) {
        if (!fits) {
            throw new DynamoException(
                    ErrorType.SERIALIZATION,
                    switch (node.getNodeType()) {
                        case OBJECT -> "Start of structure or map found where not expected";
                        case ARRAY -> "Start of list found where not expected";
                        case BOOLEAN ->
                            (node.booleanValue() ? "TRUE" : "FALSE") + "_VALUE cannot be converted to " + kind;
                        default -> node.getNodeType() + "_VALUE cannot be converted to " + kind;
                    });
        }
    }

    private static String uncapitalised(String name) {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
