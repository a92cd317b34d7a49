package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.table.TableLayout;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The items that one batch or transaction names, none of which it may name twice. */
final class Targets {
    static final int MAX_TRANSACTION_ACTIONS = 100;
    static final int MAX_TRANSACTION_BYTES = 4 << 20;

    private record Place(String table, ByteBuffer key) {}

    private final String duplicateMessage;
    private final Set<Place> items = new HashSet<>();
    private final Set<Place> collections = new HashSet<>();

    private Targets(String duplicateMessage) {
        this.duplicateMessage = duplicateMessage;
    }

    static Targets ofBatch(String operation, int count, int limit) {
        if (count == 0) {
            throw DynamoException.invalid("The requestItems parameter is required for " + operation);
        }
        if (count > limit) {
            throw DynamoException.invalid("Too many items requested for the " + operation + " call");
        }
        return new Targets("Provided list of item keys contains duplicates");
    }

    static Targets ofTransaction(int count) {
        if (count == 0) {
            throw DynamoException.constraint("[]", "transactItems", "have length greater than or equal to 1");
        }
        if (count > MAX_TRANSACTION_ACTIONS) {
            throw DynamoException.constraint(
                    count + " actions",
                    "transactItems",
                    "have length less than or equal to " + MAX_TRANSACTION_ACTIONS);
        }
        return new Targets("Transaction request cannot include multiple operations on one item");
    }

    static void requireTransactionSize(long bytes) {
        if (bytes > MAX_TRANSACTION_BYTES) {
            throw DynamoException.invalid("Transaction request cannot be larger than 4 MB");
        }
    }

    void add(TableLayout table, byte[] key) {
        if (!items.add(new Place(table.name(), ByteBuffer.wrap(key)))) {
            throw DynamoException.invalid(duplicateMessage);
        }
        collections.add(
                new Place(table.name(), ByteBuffer.wrap(table.partitioning().partitionOf(key))));
    }

    Trace traceOf(List<Trace> parts) {
        return Trace.sum(parts).withPartitions(collections.size());
    }
}
