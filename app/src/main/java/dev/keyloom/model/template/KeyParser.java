package dev.keyloom.model.template;

import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the values that some templates were rendered from. An attribute that occurs twice must agree with itself. */
public final class KeyParser {
    /** Far more than any real key needs. Placeholders side by side could otherwise take exponential time. */
    private static final int MAX_TRIES = 20_000;

    /** A key, with the template that may have made it. */
    public record Rendered(KeyTemplate template, String key) {}

    /** The value that an attribute has if it is spelled so, or null if it cannot be. */
    public interface Spellings {
        @Nullable
        Value read(KeyTemplate.Placeholder placeholder, String spelling);
    }

    /** What the keys say. */
    public sealed interface Reading {
        record NoMatch() implements Reading {}

        record Values(Map<String, Value> values) implements Reading {}

        /** The keys fit, but several sets of values give them, or a format has dropped a part of a value. */
        record Ambiguous() implements Reading {}
    }

    /** A placeholder whose format cannot be reversed, and the stretch of key that was given to it. */
    private record Trace(KeyTemplate.Placeholder placeholder, String spelling) {}

    private final List<Rendered> keys;
    private final Spellings spellings;
    private final Map<String, Value> values;
    private final Deque<Trace> traces = new ArrayDeque<>();
    private final Set<Map<String, Value>> solutions = new HashSet<>();
    private boolean lossy;
    private int tries;

    private KeyParser(List<Rendered> keys, Map<String, Value> known, Spellings spellings) {
        this.keys = keys;
        this.values = new LinkedHashMap<>(known);
        this.spellings = spellings;
    }

    /** The known values are taken as they are, and are among those of the answer. */
    public static Reading read(List<Rendered> keys, Map<String, Value> known, Spellings spellings) {
        var parser = new KeyParser(keys, known, spellings);
        parser.match(0, 0, 0);
        if (parser.lossy || parser.isUndecided()) {
            return new Reading.Ambiguous();
        }
        return parser.solutions.isEmpty()
                ? new Reading.NoMatch()
                : new Reading.Values(parser.solutions.iterator().next());
    }

    /** As {@link #read}, but it also gives the other values where a format has dropped a part of one. */
    public static Optional<Map<String, Value>> readInPart(
            List<Rendered> keys, Map<String, Value> known, Spellings spellings) {
        var parser = new KeyParser(keys, known, spellings);
        parser.match(0, 0, 0);
        return parser.solutions.stream().findFirst().filter(_ -> !parser.isUndecided());
    }

    /** One set of values that gives the keys, even if others do too. */
    public static Optional<Map<String, Value>> readAny(
            List<Rendered> keys, Map<String, Value> known, Spellings spellings) {
        var parser = new KeyParser(keys, known, spellings);
        parser.match(0, 0, 0);
        return parser.solutions.stream().findFirst();
    }

    private boolean isUndecided() {
        return solutions.size() > 1 || tries > MAX_TRIES;
    }

    private void match(int keyNumber, int partNumber, int position) {
        if (keyNumber == keys.size()) {
            finish();
            return;
        }
        List<KeyTemplate.Part> parts = keys.get(keyNumber).template().parts();
        String key = keys.get(keyNumber).key();
        if (partNumber == parts.size()) {
            if (position == key.length()) {
                match(keyNumber + 1, 0, 0);
            }
            return;
        }
        IntConsumer goOn = end -> match(keyNumber, partNumber + 1, end);
        switch (parts.get(partNumber)) {
            case KeyTemplate.Text(var text) -> expect(text, key, position, goOn);
            case KeyTemplate.Placeholder(var attribute, var format)
            when values.containsKey(attribute) -> expect(format.render(values.get(attribute)), key, position, goOn);
            case KeyTemplate.Placeholder open -> {
                String following = new KeyTemplate(parts.subList(partNumber + 1, parts.size())).prefix();
                int first = partNumber == parts.size() - 1 ? Math.max(key.length(), position + 1) : position + 1;
                for (int end = first; end <= key.length() && !isUndecided(); end++) {
                    if (key.startsWith(following, end)) {
                        suppose(open, key.substring(position, end), end, goOn);
                    }
                }
            }
        }
    }

    private static void expect(@Nullable String text, String key, int position, IntConsumer goOn) {
        if (text != null && key.startsWith(text, position)) {
            goOn.accept(position + text.length());
        }
    }

    private void suppose(KeyTemplate.Placeholder placeholder, String spelling, int end, IntConsumer goOn) {
        tries++;
        Format format = placeholder.format();
        if (!format.admits(spelling)) {
            return;
        }
        if (!format.isReversible()) {
            traces.push(new Trace(placeholder, spelling));
            goOn.accept(end);
            traces.pop();
            return;
        }
        List<Value> candidates = format.originalsOf(spelling)
                .flatMap(original -> Stream.ofNullable(spellings.read(placeholder, original)))
                .filter(value -> spelling.equals(format.render(value)))
                .distinct()
                .toList();
        for (Value value : candidates) {
            values.put(placeholder.attribute(), value);
            goOn.accept(end);
            values.remove(placeholder.attribute());
        }
    }

    private void finish() {
        boolean whole = true;
        for (Trace trace : traces) {
            Value value = values.get(trace.placeholder().attribute());
            if (value != null
                    && !trace.spelling().equals(trace.placeholder().format().render(value))) {
                return;
            }
            whole &= value != null;
        }
        solutions.add(new LinkedHashMap<>(values));
        lossy |= !whole;
    }
}
