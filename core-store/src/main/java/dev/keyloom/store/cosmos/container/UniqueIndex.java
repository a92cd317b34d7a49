package dev.keyloom.store.cosmos.container;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.error.Status;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.PropertyPath;
import java.util.List;
import java.util.stream.IntStream;

/** The documents of each logical partition by their values for each unique key. */
public record UniqueIndex(KeyHashing hashing, List<List<PropertyPath>> uniqueKeys) implements KeyIndex {
    public static final String NAME = " unique";

    @Override
    public String name() {
        return NAME;
    }

    /** One for each unique key, in their order. A missing value counts as null. */
    @Override
    public List<byte[]> prefixesOf(byte[] key, Document document) {
        JsonObject body = document.whole();
        return IntStream.range(0, uniqueKeys.size())
                .mapToObj(number -> {
                    OrderedBytes prefix = new OrderedBytes().raw((byte) number).raw(hashing.partitionOf(key));
                    // JSON writes undefined as null, and tells one array or object from another.
                    uniqueKeys.get(number).forEach(path -> prefix.add(JsonValue.of(JsonCodec.text(path.in(body)))));
                    return prefix.toArray();
                })
                .toList();
    }

    public CosmosException violation(int uniqueKey) {
        return new CosmosException(
                Status.CONFLICT,
                "Another document of the logical partition has the same "
                        + uniqueKeys.get(uniqueKey).stream()
                                .map(PropertyPath::text)
                                .collect(joining(" and ")));
    }
}
