package dev.keyloom.store.cosmos.container;

import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The inverted index: an entry for each value on a path that the policy covers, in the order of paths and values. */
public record PropertyIndex(IndexingPolicy policy) implements KeyIndex {
    public static final String NAME = " properties";
    private static final PropertyPath TIMESTAMP = PropertyPath.of("_ts");

    /** What the entries of a path start with. The value follows. */
    public static byte[] startOf(PropertyPath path) {
        return bytesOf(path).toArray();
    }

    public static byte[] documentKeyOf(byte[] entry, int valueStart) {
        return Arrays.copyOfRange(entry, OrderedBytes.endOf(entry, valueStart), entry.length);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<byte[]> prefixesOf(byte[] key, Document document) {
        var prefixes = new ArrayList<byte[]>();
        if (policy.consistent()) {
            prefixes.add(bytesOf(TIMESTAMP)
                    .add(JsonValue.of((double) document.timestamp()))
                    .toArray());
            visit(
                    PropertyPath.ROOT,
                    document.body(),
                    (path, value) -> prefixes.add(bytesOf(path).add(value).toArray()));
        }
        return prefixes;
    }

    /** A value that a write is charged for. */
    public record Term(PropertyPath path, JsonValue value) {}

    /** Its primitive values on covered paths, and one more for each composite index. */
    public List<Term> termsOf(JsonObject body) {
        var terms = new ArrayList<Term>();
        visit(PropertyPath.ROOT, body, (path, value) -> {
            if (value.isPrimitive()) {
                terms.add(new Term(path, value));
            }
        });
        policy.composites()
                .forEach(keys -> terms.add(new Term(
                        PropertyPath.ROOT,
                        JsonArray.of(keys.stream().map(key -> key.path().in(body))))));
        return terms;
    }

    private void visit(PropertyPath path, JsonValue value, BiConsumer<PropertyPath, JsonValue> visitor) {
        if (!path.steps().isEmpty() && policy.covers(path)) {
            visitor.accept(path, value);
        }
        if (value instanceof JsonObject(var members)) {
            members.forEach((name, member) -> visit(path.then(name), member, visitor));
        } else if (value instanceof JsonArray(var elements)) {
            PropertyPath each = path.then(PropertyPath.EACH);
            elements.forEach(element -> visit(each, element, visitor));
        }
    }

    private static OrderedBytes bytesOf(PropertyPath path) {
        var bytes = new OrderedBytes();
        path.steps().forEach(step -> bytes.add(JsonValue.of(step)));
        return bytes.add(Undefined.UNDEFINED);
    }
}
