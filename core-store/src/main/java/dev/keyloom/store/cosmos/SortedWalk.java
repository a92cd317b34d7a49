package dev.keyloom.store.cosmos;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.PropertyIndex;
import dev.keyloom.store.cosmos.container.SortKey;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.Undefined;
import dev.keyloom.store.storage.Cursor;
import dev.keyloom.store.storage.KeyRange;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Predicate;

/** Documents in the order of an ORDER BY. A position is the sort values and then the key, each inverted where it descends. */
record SortedWalk(Finder finder, int way, List<SortKey> order) implements Found.Walk {
    private static final int FIRST_BATCH = 4096;
    private static final int LARGEST_BATCH = 1 << 18;

    private record Place(byte[] position, byte[] key) {}

    @Override
    public boolean from(byte[] position, Predicate<Found> visitor) {
        SortKey first = order.getFirst();
        if (order.size() > 1 || finder.countOf(way) <= FIRST_BATCH) {
            return sortFrom(position, visitor);
        }
        Optional<Finder.Stretch> bounds = finder.boundsOn(first.path());
        Finder.Stretch stretch = bounds.orElseGet(() -> Finder.Stretch.of(first.path(), KeyRange.ALL));
        if (bounds.isPresent() || finder.index().countIn(stretch.entries()) == finder.size()) {
            return followIndex(stretch, position, visitor);
        }
        // Those that lack the property are not in the index. They come first, or last.
        byte[] lacking = inOrder(OrderedBytes.of(List.of(Undefined.UNDEFINED)), first);
        return first.descending()
                ? followIndex(stretch, position, visitor)
                        && sortFrom(Arrays.compareUnsigned(position, lacking) > 0 ? position : lacking, visitor)
                : sortFrom(position, visitor);
    }

    private boolean followIndex(Finder.Stretch stretch, byte[] position, Predicate<Found> visitor) {
        SortKey first = order.getFirst();
        byte[] start = new OrderedBytes()
                .raw(PropertyIndex.startOf(first.path()))
                .raw(inOrder(position, first))
                .toArray();
        Cursor cursor = first.descending()
                ? finder.index()
                        .descending(stretch.entries()
                                .before(requireNonNull(
                                        KeyRange.startingWith(start).to())))
                : finder.index().ascending(stretch.entries().intersect(new KeyRange(start, null)));
        while (cursor.next()) {
            byte[] entry = cursor.key();
            byte[] key = PropertyIndex.documentKeyOf(entry, stretch.valueStart());
            if (finder.documentAt(key) instanceof Document document
                    && !visitor.test(new Found(
                            inOrder(Arrays.copyOfRange(entry, stretch.valueStart(), entry.length), first),
                            key,
                            document))) {
                return false;
            }
        }
        return true;
    }

    /** Each pass over the candidates picks the next batch, so that memory stays bounded. */
    private boolean sortFrom(byte[] position, Predicate<Found> visitor) {
        var rest = new KeyRange(position, null);
        for (int size = FIRST_BATCH; ; size = Math.min(LARGEST_BATCH, 8 * size)) {
            List<Place> batch = firstIn(rest, size);
            for (Place place : batch) {
                if (!visitor.test(
                        new Found(place.position(), place.key(), requireNonNull(finder.documentAt(place.key()))))) {
                    return false;
                }
            }
            if (batch.size() < size) {
                return true;
            }
            rest = rest.after(batch.getLast().position());
        }
    }

    private List<Place> firstIn(KeyRange positions, int count) {
        Comparator<Place> ascending = Comparator.comparing(Place::position, Arrays::compareUnsigned);
        var kept = new PriorityQueue<>(ascending.reversed());
        finder.walk(way).from(new byte[0], found -> {
            JsonObject document = found.document().whole();
            var bytes = new OrderedBytes();
            order.forEach(key ->
                    bytes.raw(inOrder(OrderedBytes.of(List.of(key.path().in(document))), key)));
            var place =
                    new Place(bytes.raw(inOrder(found.key(), order.getFirst())).toArray(), found.key());
            if (positions.contains(place.position())
                    && (kept.size() < count || ascending.compare(place, kept.element()) < 0)
                    && kept.add(place)
                    && kept.size() > count) {
                kept.remove();
            }
            return true;
        });
        return kept.stream().sorted(ascending).toList();
    }

    private static byte[] inOrder(byte[] bytes, SortKey key) {
        byte[] copy = bytes.clone();
        for (int i = 0; key.descending() && i < copy.length; i++) {
            copy[i] = (byte) ~copy[i];
        }
        return copy;
    }
}
