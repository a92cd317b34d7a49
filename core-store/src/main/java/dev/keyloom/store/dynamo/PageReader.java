package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.KeyMismatchException;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.table.HashPartitioning;
import dev.keyloom.store.dynamo.table.KeyRanges;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.KeyRange;
import dev.keyloom.store.storage.ReadAhead;
import dev.keyloom.store.storage.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and prices one page of a query or scan. */
final class PageReader {
    private static final int USUAL_PAGE_ITEMS = 32;

    private final View view;
    private final PagedRead request;
    private final ReadOptions options;
    private final boolean fetches;
    private final boolean filters;

    private final List<Item> items = new ArrayList<>(USUAL_PAGE_ITEMS);
    private final List<Trace.Visit> visits = new ArrayList<>();
    private int read;
    private int returned;
    private long bytesRead;
    private long bytesFetched;
    private double fetchUnits;
    private int partitions;
    private byte[] partition = {};

    private PageReader(View view, PagedRead request) {
        ReadRules.check(view, request);
        this.view = view;
        this.request = request;
        this.options = request.options();
        this.fetches = ReadRules.fetchesFromTable(view, options);
        this.filters = !options.filter().isAlways();
    }

    static Page read(Snapshot<TableLayout> snapshot, PagedRead request) {
        if (request instanceof Query query && snapshot.table(query.source().table()) == null) {
            // A fault of the condition is reported ahead of the missing table.
            KeyRanges.termsOf(query.key(), query.fromStatement());
        }
        return new PageReader(View.of(snapshot, request.source()), request).read();
    }

    private Page read() {
        byte[] after = startKey();
        Cursor entries = switch (request) {
            case Query query -> open(query, after);
            case Scan scan -> open(scan, after);
        };
        Cursor cursor = new ReadAhead(entries, options.limit());
        boolean crossesCollections = request instanceof Scan;
        while (cursor.next()) {
            if (crossesCollections) {
                enterCollectionOf(cursor.key());
            }
            Item entry = Item.fromStored(cursor.value());
            take(entry);
            if (read == options.limit() || bytesRead + bytesFetched >= Limits.PAGE_BYTES) {
                return page(entry.only(view.keyNames()));
            }
        }
        return page(null);
    }

    private Cursor open(Query query, byte @Nullable [] after) {
        KeyRange range = KeyRanges.of(view.key(), query.key(), query.fromStatement());
        if (after == null) {
            partitions = 1;
        } else if (range.contains(after)) {
            range = query.descending() ? range.before(after) : range.after(after);
        } else {
            boolean sameCollection = KeyRange.startingWith(view.partitioning().partitionOf(after))
                    .contains(range.from());
            throw DynamoException.invalid(
                    sameCollection
                            ? "The provided starting key does not match the range key predicate"
                            : "The provided starting key is outside query boundaries based on provided conditions");
        }
        return query.descending()
                ? view.entries().descending(range)
                : view.entries().ascending(range);
    }

    private Cursor open(Scan scan, byte @Nullable [] after) {
        KeyRange hashes = HashPartitioning.segment(scan.segment(), scan.totalSegments());
        if (after != null) {
            partition = view.partitioning().partitionOf(after);
            if (!hashes.contains(view.partitioning().hash(partition))) {
                throw DynamoException.invalid("The provided starting key is invalid: Invalid ExclusiveStartKey. "
                        + "Please use ExclusiveStartKey with correct Segment. TotalSegments: " + scan.totalSegments()
                        + " Segment: " + scan.segment());
            }
        }
        return view.entries().inHashOrder(hashes, after);
    }

    private byte @Nullable [] startKey() {
        Item start = options.startAfter();
        if (start == null) {
            return null;
        }
        try {
            byte[] key = Set.copyOf(start.names()).equals(Set.copyOf(view.keyNames())) ? view.storedKeyOf(start) : null;
            if (key == null) {
                throw DynamoException.invalid("The provided key element does not match the schema");
            }
            return key;
        } catch (DynamoException refusal) {
            throw (refusal instanceof KeyMismatchException ? KeyMismatchException.inKey() : refusal)
                    .prefixed("The provided starting key is invalid: ");
        }
    }

    private void enterCollectionOf(byte[] key) {
        int length = partition.length;
        if (length == 0 || key.length < length || !Arrays.equals(key, 0, length, partition, 0, length)) {
            partition = view.partitioning().partitionOf(key);
            partitions++;
        }
    }

    private void take(Item entry) {
        read++;
        bytesRead += entry.size();
        Item item = fetches ? fetch(entry) : entry;
        boolean passes = !filters || options.filter().test(entry);
        if (passes) {
            returned++;
            if (options.select() != Select.COUNT) {
                items.add(options.projection().of(item));
            }
        }
        if (options.tracesKeys()) {
            visits.add(new Trace.Visit(
                    request.source().table(), entry.only(view.tableKey().names()), passes));
        }
    }

    private Item fetch(Item entry) {
        Item item = view.itemOf(entry);
        bytesFetched += (long) Math.ceilDiv(item.size(), Capacity.READ_UNIT_BYTES) * Capacity.READ_UNIT_BYTES;
        fetchUnits += Capacity.read(item.size(), options.consistent());
        return item;
    }

    private Page page(@Nullable Item lastKey) {
        Source source = request.source();
        Cost cost = Cost.read(source.table(), source.index(), Capacity.read(bytesRead, options.consistent()));
        if (fetchUnits > 0) {
            cost = cost.plus(Cost.read(source.table(), null, fetchUnits));
        }
        return new Page(
                Collections.unmodifiableList(items),
                lastKey,
                new Trace(read, returned, partitions, bytesRead, cost, Collections.unmodifiableList(visits)));
    }
}
