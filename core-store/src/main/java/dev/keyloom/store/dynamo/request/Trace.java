package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Collection;
import java.util.List;

/**
 * What a request did.
 *
 * @param read items read, before any filter
 * @param returned items that passed the filter
 * @param partitions item collections entered. A page that resumes inside one does not count it, so pages add up.
 * @param visits every item read, if the request asked for that
 */
public record Trace(int read, int returned, int partitions, long bytesRead, Cost cost, List<Visit> visits) {
    public static final Trace NONE = new Trace(0, 0, 0, 0, Cost.NONE, List.of());

    /** An item that was read, by its table's key, and whether it was returned or thrown away. */
    public record Visit(String table, Item key, boolean returned) {}

    /** The trace of several requests or pages together. */
    public static Trace sum(Collection<Trace> traces) {
        return new Trace(
                traces.stream().mapToInt(Trace::read).sum(),
                traces.stream().mapToInt(Trace::returned).sum(),
                traces.stream().mapToInt(Trace::partitions).sum(),
                traces.stream().mapToLong(Trace::bytesRead).sum(),
                traces.stream().map(Trace::cost).reduce(Cost.NONE, Cost::plus),
                traces.stream().flatMap(trace -> trace.visits().stream()).toList());
    }

    public Trace withPartitions(int other) {
        return new Trace(read, returned, other, bytesRead, cost, visits);
    }
}
