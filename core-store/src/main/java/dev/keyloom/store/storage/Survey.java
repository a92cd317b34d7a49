package dev.keyloom.store.storage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Adds up the collections of one range of hashes, and remembers only the largest. */
final class Survey {
    private record Found(byte[] partition, Tally tally) {}

    private static final Comparator<Found> SMALLEST_FIRST = Comparator.<Found>comparingLong(
                    found -> found.tally().bytes())
            .thenComparing(Found::partition, (one, other) -> Arrays.compareUnsigned(other, one));

    private final int most;
    private final PriorityQueue<Found> largest = new PriorityQueue<>(SMALLEST_FIRST);
    private long collections;
    private Tally total = Tally.NONE;

    Survey(int most) {
        this.most = most;
    }

    void add(byte[] partition, Tally tally) {
        var found = new Found(partition, tally);
        collections++;
        total = total.plus(tally.count(), tally.bytes());
        if ((largest.size() < most || SMALLEST_FIRST.compare(found, largest.element()) > 0)
                && largest.add(found)
                && largest.size() > most) {
            largest.remove();
        }
    }

    HashRange result(Tree entries) {
        return new HashRange(
                collections,
                total.count(),
                total.bytes(),
                largest.stream()
                        .sorted(SMALLEST_FIRST.reversed())
                        .map(found -> new ItemCollection(
                                found.partition(),
                                entries.rank(found.partition()),
                                found.tally().count(),
                                found.tally().bytes()))
                        .toList());
    }
}
