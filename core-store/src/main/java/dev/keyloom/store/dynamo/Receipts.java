package dev.keyloom.store.dynamo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.RequestToken;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.Store;
import dev.keyloom.store.storage.Transaction;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Remembers each transaction that came with a token, in the same atomic step, so that not even a crash lets it run twice. */
final class Receipts {
    private static final String PREFIX = "receipt ";
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private Receipts() {}

    /** A receipt holds when it lapses, the request's fingerprint, and the size of each item. */
    static WrittenMany transact(
            Transaction<TableLayout> transaction, List<Write> requests, RequestToken token, Instant now) {
        byte[] fingerprint = token.fingerprint();
        byte[] old = transaction.note(PREFIX + token.name());
        if (old != null && !hasLapsed(old, now)) {
            int end = Long.BYTES + fingerprint.length;
            if (old.length != end + Integer.BYTES * requests.size()
                    || !Arrays.equals(old, Long.BYTES, end, fingerprint, 0, fingerprint.length)) {
                throw new DynamoException(
                        ErrorType.IDEMPOTENT_PARAMETER_MISMATCH,
                        "Request parameters do not match those of an earlier request with the same client token");
            }
            return replay(requests, ByteBuffer.wrap(old).position(end));
        }
        WrittenMany answer = Writes.transaction(transaction, requests);
        ByteBuffer receipt = ByteBuffer.allocate(Long.BYTES + fingerprint.length + Integer.BYTES * requests.size())
                .putLong(now.plus(LIFETIME).toEpochMilli())
                .put(fingerprint);
        answer.written()
                .forEach(each ->
                        receipt.putInt(Math.max(ItemWrite.sizeOf(each.before()), ItemWrite.sizeOf(each.after()))));
        transaction.setNote(PREFIX + token.name(), receipt.array());
        return answer;
    }

    static void forgetLapsed(Store<TableLayout> store, Instant now) {
        var lapsed = new ArrayList<String>();
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            for (Cursor receipts = snapshot.notes(PREFIX); receipts.next(); ) {
                if (hasLapsed(receipts.value(), now)) {
                    lapsed.add(new String(receipts.key(), UTF_8));
                }
            }
        }
        Iterator<String> names = lapsed.iterator();
        store.writeInSteps(transaction -> {
            while (!transaction.isFull() && names.hasNext()) {
                String name = names.next();
                // A token may have been used anew since the snapshot.
                if (transaction.note(name) instanceof byte[] receipt && hasLapsed(receipt, now)) {
                    transaction.setNote(name, null);
                }
            }
        });
    }

    /** The service charges a repeat as a transactional read of the items. */
    private static WrittenMany replay(List<Write> requests, ByteBuffer sizes) {
        Cost cost = Cost.NONE;
        for (Write request : requests) {
            cost = cost.plus(Cost.read(
                    request.table(), null, Capacity.TRANSACTION_FACTOR * Capacity.read(sizes.getInt(), true)));
        }
        return new WrittenMany(List.of(), new Trace(0, 0, 0, 0, cost, List.of()));
    }

    private static boolean hasLapsed(byte[] receipt, Instant now) {
        return ByteBuffer.wrap(receipt).getLong() <= now.toEpochMilli();
    }
}
