package dev.keyloom.run;

import dev.keyloom.model.Key;
import dev.keyloom.model.Wording;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.storage.HashRange;
import dev.keyloom.store.storage.ItemCollection;
import dev.keyloom.store.syntax.RefusedException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Function;

/** The item collections of a table or index without their items, in key order, by size, or by where they hash to. */
public record Atlas(Sample sample, Source source) {
    /** One item collection, and its first item, which stands at a position. */
    public record Entry(String key, long position, long count, long bytes, SampleItem first) {}

    /** For each of some equal ranges of hashes, with so many of its largest collections. It reads the whole directory. */
    public List<HashRange> survey(int ranges, int largest) {
        return reading(entries -> entries.survey(ranges, largest));
    }

    public long items() {
        return sample.sizeOf(source).items();
    }

    /** So many in key order, from the one that lies some collections away from the item at a position. */
    public List<Entry> from(long position, int away, int count) {
        return reading(entries -> {
            long start = entries.size() == 0
                    ? 0
                    : collectionAt(entries, Math.min(position, entries.size() - 1))
                            .position();
            for (int left = away; left < 0 && start > 0; left++) {
                start = collectionAt(entries, start - 1).position();
            }
            var found = new ArrayDeque<Entry>();
            for (long at = start, left = Math.max(0, away) + (long) count;
                    left > 0 && at < entries.size();
                    left--, at += found.getLast().count()) {
                found.add(entryAt(entries, at));
            }
            // The last screen is a full one too.
            while (!found.isEmpty() && found.size() < count && found.getFirst().position() > 0) {
                found.addFirst(entryAt(
                        entries,
                        collectionAt(entries, found.getFirst().position() - 1).position()));
            }
            return found.stream().skip(Math.max(0, found.size() - count)).toList();
        });
    }

    /** Those that a survey has found, as they are now. */
    public List<Entry> describe(List<ItemCollection> collections) {
        return reading(entries -> collections.stream()
                .flatMap(collection -> entries.positionOf(collection).stream().boxed())
                .map(position -> entryAt(entries, position))
                .toList());
    }

    private Entry entryAt(Entries entries, long position) {
        Browser.Row row = entries.rows(position, 1).getFirst();
        return new Entry(
                Wording.keyOf(row.entry(), new Key(entries.key().partition(), List.of())),
                position,
                row.collection().count(),
                row.collection().bytes(),
                sample.trace(source.table(), row.item()));
    }

    private static ItemCollection collectionAt(Entries entries, long position) {
        return entries.rows(position, 1).getFirst().collection();
    }

    private <T> List<T> reading(Function<Entries, List<T>> question) {
        if (!sample.has(source)) {
            return List.of();
        }
        try (Entries entries = sample.browse(source)) {
            return question.apply(entries);
        } catch (RefusedException deletedByAClient) {
            return List.of();
        }
    }
}
