package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.KeyMismatchException;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.request.TransactionCanceledException.Reason;
import dev.keyloom.store.dynamo.table.TableLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The items that one batch or transaction names, none of which it may name twice. */
final class Targets {
    static final int MAX_TRANSACTION_BYTES = 4 << 20;

    private record Place(String table, ByteBuffer key) {}

    private final boolean transactional;
    private final Set<Place> items = new HashSet<>();
    private final Set<Place> collections = new HashSet<>();

    private Targets(boolean transactional) {
        this.transactional = transactional;
    }

    static Targets ofBatch(String operation, int count, int limit) {
        if (count == 0) {
            throw DynamoException.invalid("The requestItems parameter is required for " + operation);
        }
        if (count > limit) {
            throw DynamoException.invalid("Too many items requested for the " + operation + " call");
        }
        return new Targets(false);
    }

    static Targets ofTransaction(int count) {
        if (count == 0) {
            throw DynamoException.constraint("[]", "transactItems", "have length greater than or equal to 1");
        }
        if (count > Limits.TRANSACTION_ACTIONS) {
            throw DynamoException.constraint(
                    count + " actions",
                    "transactItems",
                    "have length less than or equal to " + Limits.TRANSACTION_ACTIONS);
        }
        return new Targets(true);
    }

    static void requireTransactionSize(long bytes) {
        if (bytes > MAX_TRANSACTION_BYTES) {
            throw DynamoException.invalid("Transaction request cannot be larger than 4 MB");
        }
    }

    /** Checks each request. Keys that do not fit the schema refuse a batch, and cancel a transaction. */
    <R> void checkEach(List<R> requests, Consumer<R> check) {
        var reasons = new ArrayList<Reason>();
        for (R request : requests) {
            try {
                check.accept(request);
                reasons.add(Reason.NONE);
            } catch (KeyMismatchException mismatch) {
                if (!transactional) {
                    throw mismatch.isOfIndex() ? mismatch : KeyMismatchException.inKey();
                }
                reasons.add(Reason.of(mismatch));
            }
        }
        if (!reasons.stream().allMatch(Reason.NONE::equals)) {
            throw new TransactionCanceledException(reasons, Cost.NONE);
        }
    }

    void add(TableLayout table, byte[] key) {
        if (!items.add(new Place(table.name(), ByteBuffer.wrap(key)))) {
            throw DynamoException.invalid(
                    transactional
                            ? "Transaction request cannot include multiple operations on one item"
                            : "Provided list of item keys contains duplicates");
        }
        collections.add(
                new Place(table.name(), ByteBuffer.wrap(table.partitioning().partitionOf(key))));
    }

    Trace traceOf(List<Trace> parts) {
        return Trace.sum(parts).withPartitions(collections.size());
    }
}
