package dev.keyloom.store.cosmos.container;

import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;

/** What tells the documents of a container apart. */
public record DocumentKey(PartitionKey partition, String id) {
    public byte[] bytes() {
        var key = new OrderedBytes();
        partition.values().forEach(key::add);
        return key.add(JsonValue.of(id)).toArray();
    }
}
