package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.ExpiryIndex;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.storage.ChangeLog;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.Store;
import dev.keyloom.store.storage.StoredTable;
import dev.keyloom.store.storage.Transaction;
import java.time.Instant;

/** What the service does in the background: it removes expired items, old stream records and lapsed tokens. */
record Housekeeping(Store<TableLayout> store, Instant now) {
    /** Other writers get their turn after so many. */
    private static final int EXPIRED_AT_ONCE = 1000;

    void run() {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            for (String name : snapshot.tableNames()) {
                ChangeLog log = Tables.in(snapshot, name).log();
                if (log.lastBefore(now.minus(ChangeStream.RETENTION)) > log.trimmedThrough()) {
                    store.exclusively(() -> trim(name));
                }
                boolean more = true;
                while (more) {
                    more = store.write(transaction -> expireSome(transaction, name));
                }
            }
        }
        Receipts.forgetLapsed(store, now);
    }

    /** Looks again, since another table may have taken the name. */
    private boolean trim(String name) {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            return snapshot.table(name) instanceof StoredTable<TableLayout> table
                    && store.trimLog(name, table.log().lastBefore(now.minus(ChangeStream.RETENTION)));
        }
    }

    private boolean expireSome(Transaction<TableLayout> transaction, String name) {
        if (!(transaction.layout(name) instanceof TableLayout layout)
                || layout.table().settings().timeToLive().isEmpty()) {
            return false;
        }
        transaction.markAutomatic();
        Cursor due = transaction.before(name).index(ExpiryIndex.NAME).ascending(ExpiryIndex.dueAt(now));
        int expired = 0;
        for (; expired < EXPIRED_AT_ONCE && due.next(); expired++) {
            transaction.set(name, ExpiryIndex.itemKeyOf(due.key()), null);
        }
        return expired == EXPIRED_AT_ONCE;
    }
}
