package dev.keyloom.store.cosmos;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.container.ContainerLayout;
import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.container.PropertyIndex;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.request.Routing;
import dev.keyloom.store.cosmos.sql.Seek;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.KeyRange;
import dev.keyloom.store.storage.Keyspace;
import dev.keyloom.store.storage.StoredTable;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to the documents that may pass a filter. Way 0 reads the partitions that the query is held to, and each other an index lookup. */
final class Finder {
    /** Fewer are read quicker than the index is asked about them. */
    private static final int FEW = 256;

    private static final int MOST_ROUTED_KEYS = 10_000;

    /** Index entries of one path, whose values start at an offset. */
    record Stretch(PropertyPath path, int valueStart, KeyRange entries) {
        static Stretch of(PropertyPath path, KeyRange values) {
            byte[] start = PropertyIndex.startOf(path);
            KeyRange ofPath = KeyRange.startingWith(start);
            byte[] from = new OrderedBytes().raw(start).raw(values.from()).toArray();
            return new Stretch(
                    path,
                    start.length,
                    new KeyRange(
                            from,
                            values.to() instanceof byte[] to
                                    ? new OrderedBytes().raw(start).raw(to).toArray()
                                    : ofPath.to()));
        }
    }

    private final StoredTable<ContainerLayout> table;
    private final InstantSource clock;
    private final Routing routing;
    private final List<KeyRange> scope;
    private final List<List<Seek.Values>> lookups;

    Finder(StoredTable<ContainerLayout> table, Seek seek, PartitionKey given, InstantSource clock) {
        this.table = table;
        this.clock = clock;
        Container container = table.layout().container();
        if (given.values().size() > container.partitionKey().size()) {
            throw CosmosException.invalid("The partition key of %s has only %d paths"
                    .formatted(container.name(), container.partitionKey().size()));
        }
        routing = routingOf(container, seek, given);
        scope = routing.keys()
                .map(keys -> keys.stream()
                        .map(PartitionKey::bytes)
                        .sorted(Arrays::compareUnsigned)
                        .map(KeyRange::startingWith)
                        .toList())
                .orElse(List.of(KeyRange.ALL));
        lookups = seek.lookups(container.indexing());
    }

    /** Each level that the filter fixes narrows the keys, up to the first that it leaves open. */
    static Routing routingOf(Container container, Seek seek, PartitionKey given) {
        List<PartitionKey> keys = List.of(given);
        int level = given.values().size();
        for (; level < container.partitionKey().size(); level++) {
            if (!(seek.valuesOf(container.partitionKey().get(level)).orElse(null) instanceof List<JsonValue> values)
                    || (long) keys.size() * values.size() > MOST_ROUTED_KEYS) {
                break;
            }
            keys = keys.stream()
                    .flatMap(key -> values.stream()
                            .map(value -> new PartitionKey(Stream.concat(key.values().stream(), Stream.of(value))
                                    .toList())))
                    .toList();
        }
        return level == 0 ? Routing.EVERYWHERE : new Routing(Optional.of(keys));
    }

    Routing routing() {
        return routing;
    }

    /** The way that reads least. */
    int bestWay() {
        int best = 0;
        long least = countOf(0);
        for (int way = 1; way <= lookups.size() && least > FEW; way++) {
            // An entry of the index takes a second descent, to its document.
            long cost = 2 * countOf(way);
            best = cost < least ? way : best;
            least = Math.min(least, cost);
        }
        return best;
    }

    long countOf(int way) {
        return way == 0
                ? scope.stream().mapToLong(table.items()::countIn).sum()
                : stretchesOf(way).stream()
                        .mapToLong(stretch -> index().countIn(stretch.entries()))
                        .sum();
    }

    Found.Walk walk(int way) {
        if (way < 0 || way > lookups.size()) {
            throw Continuation.foreign();
        }
        return way == 0 ? this::walkScope : (position, visitor) -> walkIndex(stretchesOf(way), position, visitor);
    }

    /** The entries of a path that documents can have and pass the filter, if the filter needs them to have one. */
    Optional<Stretch> boundsOn(PropertyPath path) {
        return lookups.stream()
                .filter(way -> way.size() == 1)
                .map(List::getFirst)
                .filter(values -> values.path().equals(path) && values.ranges().size() == 1)
                .findFirst()
                .map(values -> Stretch.of(path, values.ranges().getFirst()));
    }

    Keyspace index() {
        return table.index(PropertyIndex.NAME);
    }

    long size() {
        return table.items().size();
    }

    /** The document with a key, if it is within the query's partitions and has not expired. */
    @Nullable
    Document documentAt(byte[] key) {
        return scope.stream().anyMatch(range -> range.contains(key))
                ? table.layout().living(table.items().get(key), clock)
                : null;
    }

    private List<Stretch> stretchesOf(int way) {
        return lookups.get(way - 1).stream()
                .flatMap(values -> values.ranges().stream().map(range -> Stretch.of(values.path(), range)))
                .sorted(Comparator.comparing(stretch -> stretch.entries().from(), Arrays::compareUnsigned))
                .toList();
    }

    private boolean walkScope(byte[] position, Predicate<Found> visitor) {
        for (KeyRange range : scope) {
            for (Cursor cursor = table.items().ascending(range.intersect(new KeyRange(position, null)));
                    cursor.next(); ) {
                if (table.layout().living(cursor.value(), clock) instanceof Document document
                        && !visitor.test(new Found(cursor.key(), cursor.key(), document))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean walkIndex(List<Stretch> stretches, byte[] position, Predicate<Found> visitor) {
        List<PropertyPath> paths =
                stretches.stream().map(Stretch::path).distinct().toList();
        boolean mayRepeat = paths.size() > 1 || !paths.stream().allMatch(PropertyPath::isSingle);
        // Stretches may overlap, so each starts where the last has ended.
        var rest = new KeyRange(position, null);
        for (Stretch stretch : stretches) {
            for (Cursor cursor = index().ascending(stretch.entries().intersect(rest)); cursor.next(); ) {
                byte[] entry = cursor.key();
                rest = rest.after(entry);
                byte[] key = PropertyIndex.documentKeyOf(entry, stretch.valueStart());
                if (documentAt(key) instanceof Document document
                        && !(mayRepeat && hasEarlierEntry(new Found(entry, key, document), paths, stretches))
                        && !visitor.test(new Found(entry, key, document))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A document counts at the first of its entries, which needs no memory of earlier pages. */
    private static boolean hasEarlierEntry(Found found, List<PropertyPath> paths, List<Stretch> stretches) {
        JsonObject document = found.document().whole();
        return paths.stream()
                .flatMap(path -> path.allIn(document)
                        .map(value -> new OrderedBytes()
                                .raw(PropertyIndex.startOf(path))
                                .add(value)
                                .raw(found.key())
                                .toArray()))
                .anyMatch(entry -> Arrays.compareUnsigned(entry, found.position()) < 0
                        && stretches.stream()
                                .anyMatch(stretch -> stretch.entries().contains(entry)));
    }
}
