package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.ExpiryIndex;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.Store;
import dev.keyloom.store.storage.Transaction;
import java.time.Duration;
import java.time.Instant;

/** What the service does in the background: it removes expired items, old stream records and lapsed tokens. */
final class Housekeeping {
    /** Lapsed tokens are found by reading all of them. */
    private static final Duration BETWEEN_TOKEN_SWEEPS = Duration.ofMinutes(1);

    private final Store<TableLayout> store;
    private Instant nextTokenSweep = Instant.MIN;

    Housekeeping(Store<TableLayout> store) {
        this.store = store;
    }

    /** It holds no snapshot while it writes, since a file could then reuse no space. */
    synchronized void run(Instant now) {
        for (String name : store.tableNames()) {
            store.trimLog(name, now.minus(ChangeStream.RETENTION));
            store.writeInSteps(transaction -> expireSome(transaction, name, now));
        }
        if (!now.isBefore(nextTokenSweep)) {
            nextTokenSweep = now.plus(BETWEEN_TOKEN_SWEEPS);
            Receipts.forgetLapsed(store, now);
        }
    }

    private static void expireSome(Transaction<TableLayout> transaction, String name, Instant now) {
        if (transaction.layout(name) instanceof TableLayout layout
                && !layout.table().settings().timeToLive().isEmpty()) {
            transaction.markAutomatic();
            Cursor due = transaction.before(name).index(ExpiryIndex.NAME).ascending(ExpiryIndex.dueAt(now));
            while (!transaction.isFull() && due.next()) {
                transaction.set(name, ExpiryIndex.itemKeyOf(due.key()), null);
            }
        }
    }
}
