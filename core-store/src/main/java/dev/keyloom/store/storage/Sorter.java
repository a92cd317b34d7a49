package dev.keyloom.store.storage;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Puts any number of entries in key order, and those of one key in the order given. What memory cannot hold waits on disk. */
final class Sorter implements AutoCloseable {
    private static final int BYTES_AROUND_AN_ENTRY = 72;

    private final @Nullable Path neighbour;
    private final long budget;
    private final List<SortedRun> runs = new ArrayList<>();
    private Entry[] held = new Entry[16];
    private int count;
    private boolean inOrder;
    private long heldBytes;
    private long bytes;

    /** Beyond a budget of bytes it writes to files beside another, or without one to nowhere. */
    Sorter(@Nullable Path neighbour, long budget) {
        this.neighbour = neighbour;
        this.budget = budget;
    }

    void add(Entry entry) {
        if (count == held.length) {
            held = Arrays.copyOf(held, 2 * count);
        }
        held[count++] = entry;
        inOrder = false;
        int size = entry.key().length + entry.value().length + BYTES_AROUND_AN_ENTRY;
        bytes += size;
        heldBytes += size;
        if (heldBytes > budget) {
            spill();
        }
    }

    /** About as much memory as all its entries would take. */
    long bytes() {
        return bytes;
    }

    /** Walks all that was added. A walk ends the one before it. */
    Cursor sorted() {
        if (runs.isEmpty()) {
            if (!inOrder) {
                KeySort.sort(held, count);
                inOrder = true;
            }
            return new Walk(Arrays.asList(held).subList(0, count).iterator());
        }
        spill();
        return new Walk(new Merge(runs));
    }

    @Override
    public void close() {
        runs.forEach(SortedRun::close);
    }

    private void spill() {
        if (neighbour != null && count > 0) {
            KeySort.sort(held, count);
            runs.add(new SortedRun(neighbour, Arrays.asList(held).subList(0, count)));
            Arrays.fill(held, null);
            count = 0;
            heldBytes = 0;
        }
    }

    private static final class Merge implements Iterator<Entry> {
        private record Head(Entry entry, int run, Iterator<Entry> rest) {}

        private final PriorityQueue<Head> heads = new PriorityQueue<>(
                Comparator.comparing(Head::entry, KeySort.BY_KEY).thenComparingInt(Head::run));

        Merge(List<SortedRun> runs) {
            for (int run = 0; run < runs.size(); run++) {
                advance(run, runs.get(run).read());
            }
        }

        @Override
        public boolean hasNext() {
            return !heads.isEmpty();
        }

        @Override
        public Entry next() {
            Head least = heads.remove();
            advance(least.run(), least.rest());
            return least.entry();
        }

        private void advance(int run, Iterator<Entry> rest) {
            if (rest.hasNext()) {
                heads.add(new Head(rest.next(), run, rest));
            }
        }
    }

    private static final class Walk implements Cursor {
        private final Iterator<Entry> entries;
        private @Nullable Entry current;

        Walk(Iterator<Entry> entries) {
            this.entries = entries;
        }

        @Override
        public boolean next() {
            current = entries.hasNext() ? entries.next() : null;
            return current != null;
        }

        @Override
        public byte[] key() {
            return requireNonNull(current).key();
        }

        @Override
        public byte[] value() {
            return requireNonNull(current).value();
        }
    }
}
