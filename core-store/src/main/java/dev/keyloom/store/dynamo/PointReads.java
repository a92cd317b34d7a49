package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.StoredTable;
import java.util.ArrayList;
import java.util.List;

/** GetItem, BatchGetItem and TransactGetItems. */
final class PointReads {
    private static final int MAX_BATCH_BYTES = 16 << 20;

    private PointReads() {}

    static Found get(Snapshot<TableLayout> snapshot, Get request) {
        return get(snapshot, request, false);
    }

    static FoundMany batch(Snapshot<TableLayout> snapshot, List<Get> requests) {
        Targets targets = Targets.ofBatch("BatchGetItem", requests.size(), Limits.BATCH_KEYS);
        name(targets, snapshot, requests);
        var found = new ArrayList<Found>();
        long bytes = 0;
        for (Get request : requests) {
            Found next = get(snapshot, request);
            bytes += next.trace().bytesRead();
            if (bytes > MAX_BATCH_BYTES) {
                break;
            }
            found.add(next);
        }
        return answer(targets, found, List.copyOf(requests.subList(found.size(), requests.size())));
    }

    static FoundMany transaction(Snapshot<TableLayout> snapshot, List<Get> requests) {
        Targets targets = Targets.ofTransaction(requests.size());
        name(targets, snapshot, requests);
        FoundMany answer = answer(
                targets,
                requests.stream().map(request -> get(snapshot, request, true)).toList(),
                List.of());
        Targets.requireTransactionSize(answer.trace().bytesRead());
        return answer;
    }

    private static Found get(Snapshot<TableLayout> snapshot, Get request, boolean transactional) {
        StoredTable<TableLayout> table = Tables.in(snapshot, request.table());
        byte[] stored = table.items().get(table.layout().storedKey(request.key()));
        Item item = stored == null ? null : Item.fromStored(stored);
        int count = item == null ? 0 : 1;
        int size = item == null ? 0 : item.size();
        double units = transactional
                ? Capacity.TRANSACTION_FACTOR * Capacity.read(size, true)
                : Capacity.read(size, request.consistent());
        var trace = new Trace(count, count, 1, size, Cost.read(request.table(), null, units), List.of());
        return new Found(item == null ? null : request.projection().of(item), trace);
    }

    private static void name(Targets targets, Snapshot<TableLayout> snapshot, List<Get> requests) {
        targets.checkEach(requests, request -> {
            TableLayout table = Tables.in(snapshot, request.table()).layout();
            targets.add(table, table.storedKey(request.key()));
        });
    }

    private static FoundMany answer(Targets targets, List<Found> found, List<Get> unprocessed) {
        return new FoundMany(
                found,
                unprocessed,
                targets.traceOf(found.stream().map(Found::trace).toList()));
    }
}
