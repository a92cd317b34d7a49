package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in an item: an attribute, then any steps into its maps and lists. */
public record Path(String attribute, List<Step> steps) implements Operand {
    /** A step into a map or a list. */
    public sealed interface Step {}

    public record Member(String name) implements Step {}

    public record Element(int index) implements Step {
        public static Element parse(String digits, Span place) {
            try {
                return new Element(Integer.parseInt(digits));
            } catch (NumberFormatException _) {
                throw DynamoException.invalid(
                        "List index is not within the allowable range; index: [" + digits + "]", place);
            }
        }
    }

    public Path {
        steps = List.copyOf(steps);
    }

    public static Path of(String attribute) {
        return new Path(attribute, List.of());
    }

    /** The value at this place, or null if the item has none. */
    public @Nullable Value in(Item item) {
        Value value = item.get(attribute);
        for (Step step : steps) {
            value = child(value, step);
        }
        return value;
    }

    static @Nullable Value child(@Nullable Value parent, Step step) {
        return switch (step) {
            case Member(var name) -> parent instanceof MapValue(var members) ? members.get(name) : null;
            case Element(int index) ->
                parent instanceof ListValue(var elements) && index < elements.size() ? elements.get(index) : null;
        };
    }

    /** Refuses two paths of which one lies inside the other, or that take one value for both a map and a list. */
    static void requireApart(List<Path> paths) {
        for (int later = 1; later < paths.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                paths.get(earlier).requireApartFrom(paths.get(later));
            }
        }
    }

    private void requireApartFrom(Path other) {
        if (!attribute.equals(other.attribute)) {
            return;
        }
        String clash = "overlap";
        for (int i = 0; i < Math.min(steps.size(), other.steps.size()); i++) {
            if (steps.get(i) instanceof Member != other.steps.get(i) instanceof Member) {
                clash = "conflict";
                break;
            }
            if (!steps.get(i).equals(other.steps.get(i))) {
                return;
            }
        }
        throw DynamoException.invalid(
                ("Two document paths %s with each other; must remove or rewrite one of these paths;"
                                + " path one: %s, path two: %s")
                        .formatted(clash, parts(), other.parts()));
    }

    private List<String> parts() {
        var parts = new ArrayList<>(List.of(attribute));
        for (Step step : steps) {
            parts.add(
                    switch (step) {
                        case Member(var name) -> name;
                        case Element(int index) -> "[" + index + "]";
                    });
        }
        return parts;
    }
}
