package dev.keyloom.store.cosmos.request;

import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for one page of a query.
 *
 * @param parameters by their names with the @
 * @param partition the key or the start of one that it is held to, or {@link PartitionKey#NONE}
 * @param continuation that of the page before, or null for the first
 * @param tracesKeys whether the page lists the documents that were loaded
 */
public record QueryRequest(
        String container,
        String text,
        Map<String, JsonValue> parameters,
        PartitionKey partition,
        int maxItems,
        @Nullable String continuation,
        boolean tracesKeys) {
    public QueryRequest {
        parameters = Map.copyOf(parameters);
        if (maxItems < 1) {
            throw CosmosException.invalid("A page holds at least one result");
        }
    }

    public QueryRequest(String container, String text) {
        this(container, text, Map.of(), PartitionKey.NONE, Integer.MAX_VALUE, null, false);
    }

    public QueryRequest withParameters(Map<String, JsonValue> others) {
        return new QueryRequest(container, text, others, partition, maxItems, continuation, tracesKeys);
    }

    public QueryRequest within(PartitionKey other) {
        return new QueryRequest(container, text, parameters, other, maxItems, continuation, tracesKeys);
    }

    public QueryRequest withMaxItems(int other) {
        return new QueryRequest(container, text, parameters, partition, other, continuation, tracesKeys);
    }

    public QueryRequest after(@Nullable String other) {
        return new QueryRequest(container, text, parameters, partition, maxItems, other, tracesKeys);
    }

    public QueryRequest tracingKeys(boolean traces) {
        return new QueryRequest(container, text, parameters, partition, maxItems, continuation, traces);
    }
}
