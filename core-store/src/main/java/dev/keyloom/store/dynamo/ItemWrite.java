package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.table.IndexLayout;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.Change;
import dev.keyloom.store.storage.Entry;
import dev.keyloom.store.storage.StoredTable;
import dev.keyloom.store.storage.Transaction;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One write, in two steps: what the request alone shows is checked first, and what depends on stored data second. */
record ItemWrite(Write request, TableLayout table, byte[] key) {
    private static final long MAX_COLLECTION_BYTES = 10L << 30;

    static ItemWrite validate(Transaction<TableLayout> transaction, Write request) {
        TableLayout table = Tables.in(transaction, request.table());
        byte[] key = switch (request) {
            case Write.PutItem put -> table.admit(put.item());
            case Write.UpdateItem update -> {
                update.update()
                        .actions()
                        .forEach(action ->
                                table.schema().requireNotKey(action.path().attribute()));
                yield table.storedKey(update.key());
            }
            case Write.DeleteItem delete -> table.storedKey(delete.key());
            case Write.ConditionCheck check -> table.storedKey(check.key());
        };
        return new ItemWrite(request, table, key);
    }

    /** @param factor what the table's units are multiplied by */
    Written stage(Transaction<TableLayout> transaction, int factor) {
        byte[] stored = transaction.get(table.name(), key);
        Item before = stored == null ? null : Item.fromStored(stored);
        if (!request.condition().test(before == null ? Item.EMPTY : before)) {
            throw new ConditionFailedException(before, tableCost(sizeOf(before), factor));
        }
        Item after = outcome(before);
        // An item that differs only in the order of its attributes is no change, and must not reach the log.
        boolean changes = !Objects.equals(before, after);
        Cost cost = tableCost(Math.max(sizeOf(before), sizeOf(after)), factor);
        if (table.hasLocalIndex()
                && sizeOf(after) > sizeOf(before)
                && collectionBytes(transaction.before(table.name()), key) + sizeOf(after) - sizeOf(before)
                        > MAX_COLLECTION_BYTES) {
            throw new DynamoException(ErrorType.ITEM_COLLECTION_SIZE_LIMIT_EXCEEDED, "Collection size exceeded.");
        }
        if (changes) {
            for (Change.InIndex index : transaction
                    .set(table.name(), key, after == null ? null : after.stored())
                    .indexes()) {
                cost = index.index() instanceof IndexLayout ? cost.plus(indexCost(index)) : cost;
            }
        }
        return new Written(table.name(), before, after, new Trace(0, 0, 1, 0, cost, List.of()));
    }

    /** A local index has the table's partition key, so a key of the table also finds its collection. */
    static long collectionBytes(StoredTable<TableLayout> table, byte[] key) {
        return table.items().collectionOf(key).bytes()
                + table.layout().schema().indexes().stream()
                        .filter(IndexSchema::local)
                        .mapToLong(index ->
                                table.index(index.name()).collectionOf(key).bytes())
                        .sum();
    }

    private @Nullable Item outcome(@Nullable Item before) {
        return switch (request) {
            case Write.PutItem put -> put.item();
            case Write.DeleteItem _ -> null;
            case Write.ConditionCheck _ -> before;
            case Write.UpdateItem update -> {
                Item after = update.update().applyTo(before == null ? update.key() : before);
                if (after.size() > TableLayout.MAX_ITEM_BYTES) {
                    throw DynamoException.invalid("Item size to update has exceeded the maximum allowed size");
                }
                table.admit(after);
                yield after;
            }
        };
    }

    private Cost tableCost(int bytes, int factor) {
        return Cost.write(table.name(), null, factor * Capacity.write(bytes));
    }

    private Cost indexCost(Change.InIndex change) {
        Item before = entryOf(change.before());
        Item after = entryOf(change.after());
        if (Objects.equals(before, after)) {
            return Cost.NONE;
        }
        boolean moves = before != null
                && after != null
                && !Arrays.equals(
                        change.before().getFirst().key(),
                        change.after().getFirst().key());
        return Cost.write(
                table.name(), change.index().name(), Capacity.indexWrite(sizeOf(before), sizeOf(after), moves));
    }

    private static @Nullable Item entryOf(List<Entry> entries) {
        return entries.isEmpty() ? null : Item.fromStored(entries.getFirst().value());
    }

    static int sizeOf(@Nullable Item item) {
        return item == null ? 0 : item.size();
    }
}
