package dev.keyloom.run.engine;

import dev.keyloom.model.ItemChange;
import java.util.List;

/** A table's stream or change feed, with the lease in which the design's handlers keep their place. */
public interface Feed {
    /**
     * One change as the feed tells it. Only DynamoDB tells what an item was; of a deleted one, Cosmos DB gives the key.
     *
     * @param place where to go on after it
     */
    record Entry(long place, ItemChange change) {}

    /** The place of the lease. One that is new starts now. */
    long lease();

    void checkpoint(long place);

    /** The place after its latest change. */
    long end();

    /** How many changes lie beyond the lease. */
    long pending();

    /** About so many, oldest first. */
    List<Entry> after(long place, int count);
}
