package dev.keyloom.store.cosmos.value;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.store.cosmos.error.CosmosException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The way into a document, such as {@code /address/city}. The step {@code []} stands for each element of an array. */
public record PropertyPath(List<String> steps) {
    public static final PropertyPath ROOT = new PropertyPath(List.of());
    public static final String EACH = "[]";

    private static final Pattern STEP = Pattern.compile("\\G/(?:\"([^\"]*+)\"|([^/\"]++))");

    public static PropertyPath of(String... steps) {
        return new PropertyPath(List.of(steps));
    }

    /** A step that holds a slash stands in double quotes. */
    public static PropertyPath parse(String text) {
        var steps = new ArrayList<String>();
        int end = 0;
        for (Matcher step = STEP.matcher(text); step.find(); end = step.end()) {
            steps.add(requireNonNullElse(step.group(1), step.group(2)));
        }
        if (steps.isEmpty() || end < text.length()) {
            throw CosmosException.invalid("\"" + text + "\" is not a path such as /customerId or /address/city");
        }
        return new PropertyPath(List.copyOf(steps));
    }

    public PropertyPath then(String step) {
        String[] longer = steps.toArray(new String[steps.size() + 1]);
        longer[steps.size()] = step;
        return of(longer);
    }

    public boolean startsWith(PropertyPath start) {
        return steps.size() >= start.steps.size()
                && steps.subList(0, start.steps.size()).equals(start.steps);
    }

    /** Whether it leads to one value at most. */
    public boolean isSingle() {
        return !steps.contains(EACH);
    }

    /** The value of a single path. */
    public JsonValue in(JsonValue document) {
        JsonValue value = document;
        for (String step : steps) {
            value = value.get(step);
        }
        return value;
    }

    /** Every value that it leads to. */
    public Stream<JsonValue> allIn(JsonValue document) {
        Stream<JsonValue> values = Stream.of(document);
        for (String step : steps) {
            values = values.flatMap(value -> step.equals(EACH) && value instanceof JsonArray(var elements)
                    ? elements.stream()
                    : Stream.of(value.get(step)));
        }
        return values.filter(JsonValue::isDefined);
    }

    public String text() {
        return steps.stream()
                .map(step -> step.isEmpty() || step.contains("/") ? "/\"" + step + "\"" : "/" + step)
                .collect(joining());
    }
}
