package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.expression.Condition;

/**
 * Reads one range of one item collection.
 *
 * @param fromStatement lifts two rules that PartiQL does not have: one condition per key, and no key in the filter
 */
public record Query(Source source, Condition key, boolean descending, ReadOptions options, boolean fromStatement)
        implements PagedRead {
    public Query(Source source, Condition key) {
        this(source, key, false, ReadOptions.DEFAULT);
    }

    public Query(Source source, Condition key, boolean descending, ReadOptions options) {
        this(source, key, descending, options, false);
    }

    @Override
    public Query with(ReadOptions other) {
        return new Query(source, key, descending, other, fromStatement);
    }
}
