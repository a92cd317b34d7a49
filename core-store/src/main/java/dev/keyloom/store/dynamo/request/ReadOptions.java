package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/**
 * What a query and a scan have in common.
 *
 * @param limit the most items to read, counted before the filter
 * @param startAfter the last key of the previous page
 * @param tracesKeys whether the trace lists every item that was read
 */
public record ReadOptions(
        Condition filter,
        Projection projection,
        Select select,
        int limit,
        @Nullable Item startAfter,
        boolean consistent,
        boolean tracesKeys) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;
    public static final ReadOptions DEFAULT =
            new ReadOptions(Condition.always(), Projection.ALL, Select.PROJECTED, NO_LIMIT, null, false, false);

    public ReadOptions {
        if (limit < 1) {
            throw DynamoException.constraint(limit, "limit", "have value greater than or equal to 1");
        }
        if (select != Select.PROJECTED && !projection.isAll()) {
            throw DynamoException.invalid("Cannot specify the ProjectionExpression when choosing to get " + select);
        }
    }

    public ReadOptions withFilter(Condition other) {
        return new ReadOptions(other, projection, select, limit, startAfter, consistent, tracesKeys);
    }

    public ReadOptions withProjection(Projection other) {
        return new ReadOptions(filter, other, select, limit, startAfter, consistent, tracesKeys);
    }

    public ReadOptions withSelect(Select other) {
        return new ReadOptions(filter, projection, other, limit, startAfter, consistent, tracesKeys);
    }

    public ReadOptions withLimit(int other) {
        return new ReadOptions(filter, projection, select, other, startAfter, consistent, tracesKeys);
    }

    public ReadOptions withStartAfter(@Nullable Item other) {
        return new ReadOptions(filter, projection, select, limit, other, consistent, tracesKeys);
    }

    public ReadOptions withConsistent(boolean other) {
        return new ReadOptions(filter, projection, select, limit, startAfter, other, tracesKeys);
    }

    public ReadOptions withTracesKeys(boolean other) {
        return new ReadOptions(filter, projection, select, limit, startAfter, consistent, other);
    }
}
