package dev.keyloom.store.dynamo.expression;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parts of an item to return. With no paths, it is the whole item. */
public record Projection(List<Path> paths) {
    public static final Projection ALL = new Projection(List.of());

    public Projection {
        paths = List.copyOf(paths);
        Path.requireApart(paths);
    }

    public boolean isAll() {
        return paths.isEmpty();
    }

    public Item of(Item item) {
        if (isAll()) {
            return item;
        }
        var byAttribute = new LinkedHashMap<String, List<Path>>();
        paths.forEach(path -> byAttribute
                .computeIfAbsent(path.attribute(), _ -> new ArrayList<>())
                .add(path));
        var attributes = new LinkedHashMap<String, Value>();
        byAttribute.forEach((name, wanted) -> {
            if (pick(item.get(name), wanted, 0) instanceof Value picked) {
                attributes.put(name, picked);
            }
        });
        return Item.of(attributes);
    }

    /** The parts of a value that some paths reach after their first steps. List elements close up, in order. */
    private static @Nullable Value pick(@Nullable Value value, List<Path> wanted, int depth) {
        if (value == null || wanted.getFirst().steps().size() == depth) {
            return value;
        }
        var members = new LinkedHashMap<String, Value>();
        var elements = new TreeMap<Integer, Value>();
        wanted.stream()
                .collect(groupingBy(path -> path.steps().get(depth), LinkedHashMap::new, toList()))
                .forEach((step, further) -> {
                    if (pick(Path.child(value, step), further, depth + 1) instanceof Value picked) {
                        switch (step) {
                            case Path.Member(var name) -> members.put(name, picked);
                            case Path.Element(int index) -> elements.put(index, picked);
                        }
                    }
                });
        if (!members.isEmpty()) {
            return new MapValue(members);
        }
        return elements.isEmpty() ? null : new ListValue(List.copyOf(elements.values()));
    }
}
