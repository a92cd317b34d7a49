package dev.keyloom.store.dynamo.expression;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A request's expression attribute names and values, and which of them its expressions have used. */
final class Placeholders {
    private static final int MAX_LENGTH = 255;

    private final Map<String, String> names;
    private final Map<String, ? extends Value> values;
    private final Set<String> used = new HashSet<>();

    Placeholders(Map<String, String> names, Map<String, ? extends Value> values) {
        this.names = names;
        this.values = values;
    }

    String name(String placeholder) {
        String name = names.get(use(placeholder));
        if (name == null) {
            throw DynamoException.invalid(
                    "An expression attribute name used in the document path is not defined; attribute name: "
                            + placeholder);
        }
        if (name.isEmpty()) {
            throw DynamoException.invalid(
                    "ExpressionAttributeNames contains invalid value: Empty attribute name for key " + placeholder);
        }
        return name;
    }

    Value value(String placeholder) {
        Value value = values.get(use(placeholder));
        if (value == null) {
            throw DynamoException.invalid(
                    "An expression attribute value used in expression is not defined; attribute value: " + placeholder);
        }
        return value;
    }

    void requireAllUsed() {
        if (used.size() < names.size() + values.size()) {
            requireUsed(names.keySet(), "ExpressionAttributeNames");
            requireUsed(values.keySet(), "ExpressionAttributeValues");
        }
    }

    private String use(String placeholder) {
        if (placeholder.length() > MAX_LENGTH) {
            throw DynamoException.invalid("A placeholder is longer than " + MAX_LENGTH + " bytes");
        }
        used.add(placeholder);
        return placeholder;
    }

    private void requireUsed(Set<String> placeholders, String member) {
        String unused = placeholders.stream()
                .filter(key -> !used.contains(key))
                .sorted()
                .collect(joining(", "));
        if (!unused.isEmpty()) {
            throw DynamoException.invalid(
                    "Value provided in %s unused in expressions: keys: {%s}".formatted(member, unused));
        }
    }
}
