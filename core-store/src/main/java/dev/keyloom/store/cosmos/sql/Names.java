package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.syntax.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/** The slots of a whole statement, with what is known of each. */
final class Names {
    /** A parameter's slot, and where it first stands. */
    record Parameter(int slot, Span place) {}

    private final SequencedMap<String, Parameter> parameters = new LinkedHashMap<>();
    private final Map<Integer, PropertyPath> paths = new HashMap<>();
    private int slots;

    int newSlot() {
        return slots++;
    }

    int slots() {
        return slots;
    }

    Expression parameter(String name, Span place) {
        return new Expression.Slot(
                parameters
                        .computeIfAbsent(name, _ -> new Parameter(newSlot(), place))
                        .slot(),
                Expression.Slot.Role.PARAMETER);
    }

    SequencedMap<String, Parameter> parameters() {
        return parameters;
    }

    /** Notes where in the document a source's values come from, if they do. */
    Source placed(Source source) {
        Optional<PropertyPath> path = switch (source) {
            case Source.Root _ -> Optional.of(PropertyPath.ROOT);
            case Source.One(var _, var value) -> pathOf(value);
            case Source.Each(var _, var array) -> pathOf(array).map(found -> found.then(PropertyPath.EACH));
            case Source.Nested _ -> Optional.empty();
        };
        path.ifPresent(found -> paths.put(source.slot(), found));
        return source;
    }

    Optional<PropertyPath> pathOf(Expression expression) {
        if (expression instanceof Expression.Member(var owner, Expression.Literal(var key))) {
            return pathOf(owner).map(path -> path.then(key instanceof JsonString(var name) ? name : PropertyPath.EACH));
        }
        return expression instanceof Expression.Slot slot
                ? Optional.ofNullable(paths.get(slot.number()))
                : Optional.empty();
    }
}
