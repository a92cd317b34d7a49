package dev.keyloom.store.cosmos.request;

import dev.keyloom.store.cosmos.container.KeyHashing;
import dev.keyloom.store.cosmos.container.PartitionKey;
import java.util.List;
import java.util.Optional;

/**
 * Where a query is sent.
 *
 * @param keys the partition keys that it is held to, or their first levels; absent if it must ask every physical partition
 */
public record Routing(Optional<List<PartitionKey>> keys) {
    public static final Routing EVERYWHERE = new Routing(Optional.empty());

    public boolean fansOut() {
        return keys.isEmpty();
    }

    /** How many physical partitions it asks, in a container of so many. */
    public int visitedOf(int partitions) {
        return keys.map(some -> Math.max(1, (int) some.stream()
                        .mapToInt(key -> KeyHashing.physicalPartitionOf(key, partitions))
                        .distinct()
                        .count()))
                .orElse(partitions);
    }
}
