package dev.keyloom.store.cosmos.request;

import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.cost.RequestCharge;
import dev.keyloom.store.cosmos.cost.RequestUnits;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of results, and what it took.
 *
 * @param continuation where the next page starts, or null if this is the last
 * @param work what the service would have done, which is what it charges for
 * @param indexed whether the index alone tells which documents pass the filter
 * @param examined how many documents this engine looked at
 */
public record QueryPage(
        List<JsonValue> results,
        @Nullable String continuation,
        Routing routing,
        RequestUnits.QueryWork work,
        boolean indexed,
        long examined,
        List<Visit> visits) {
    /** A document that was loaded, and whether it passed the filter. */
    public record Visit(DocumentKey key, boolean matched) {}

    public RequestCharge charge() {
        return RequestUnits.query(work);
    }
}
