package dev.keyloom.run.feed;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.ItemChange;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the feeds of a sample have yet to tell. A sample is a value and keeps no feed, so this stands in for them.
 *
 * @param handled how many changes of each table have been
 */
public record Backlog(List<ItemChange> pending, Map<String, Long> handled) {
    public static final Backlog NONE = new Backlog(List.of(), Map.of());

    /** What the handlers did, and what is left. */
    public record Progress(List<Handlers.Work> works, Backlog rest) {
        public List<ItemChange> written() {
            return works.stream().flatMap(work -> work.written().stream()).toList();
        }
    }

    /** With all that differs between two samples, and without what has been taken back since it was told. */
    public Backlog updatedTo(Sample before, Sample now) {
        Handlers handlers = Handlers.of(now);
        List<ItemChange> writes = handlers.tables().stream()
                .flatMap(table -> differences(table, before, now))
                .toList();
        List<ItemChange> told = handlers.asTold(pending, writes, now);
        record Place(String table, Item key) {}
        var stands = new HashMap<Place, Boolean>();
        return new Backlog(
                told.reversed().stream()
                        .filter(change -> now.has(Source.of(change.table()))
                                && stands.computeIfAbsent(
                                        new Place(change.table(), keyOf(change, now)),
                                        _ -> now.successorOf(change.table(), change.item())
                                                .equals(Optional.ofNullable(change.after()))))
                        .toList()
                        .reversed(),
                handled);
    }

    /** Handles the oldest change on a copy of the sample. */
    public Progress step(Sample sample) {
        return handle(Math.min(1, pending.size()), Handlers.of(sample), new Scratch(sample));
    }

    /** Handles all of them, and all that this brings about. */
    public Progress drain(Sample sample) {
        Handlers handlers = Handlers.of(sample);
        var scratch = new Scratch(sample);
        var works = new ArrayList<Handlers.Work>();
        Backlog rest = this;
        for (int round = 0; !rest.pending().isEmpty(); round++) {
            if (round == Handlers.MOST_ROUNDS) {
                throw Handlers.endless();
            }
            Progress progress = rest.handle(rest.pending().size(), handlers, scratch);
            works.addAll(progress.works());
            rest = progress.rest();
        }
        return new Progress(works, rest);
    }

    public Lease leaseOf(String table) {
        return new Lease(
                table,
                handled.getOrDefault(table, 0L),
                pending.stream().filter(change -> change.table().equals(table)).count());
    }

    private Progress handle(int count, Handlers handlers, Scratch scratch) {
        List<Handlers.Work> works = handlers.handleAll(pending.subList(0, count), scratch, new HashSet<>());
        var moved = new HashMap<>(handled);
        pending.subList(0, count).forEach(change -> moved.merge(change.table(), 1L, Long::sum));
        List<ItemChange> written =
                works.stream().flatMap(work -> work.written().stream()).toList();
        return new Progress(
                works,
                new Backlog(handlers.asTold(pending.subList(count, pending.size()), written, scratch.sample()), moved));
    }

    private static Stream<ItemChange> differences(String table, Sample before, Sample now) {
        Source source = Source.of(table);
        if (!before.has(source) || !now.has(source)) {
            return Stream.empty();
        }
        List<String> key = now.keyOf(table).names();
        Function<Sample, Map<Item, Item>> byKey =
                sample -> sample.table(table).orElseThrow().table().allItems().stream()
                        .collect(toMap(item -> item.only(key), item -> item, (first, _) -> first, LinkedHashMap::new));
        Map<Item, Item> old = byKey.apply(before);
        Map<Item, Item> current = byKey.apply(now);
        return Stream.concat(old.keySet().stream(), current.keySet().stream())
                .distinct()
                .map(each -> new ItemChange(table, old.get(each), current.get(each)))
                .filter(ItemChange::changesAnything);
    }

    private static Item keyOf(ItemChange change, Sample sample) {
        return change.item().only(sample.keyOf(change.table()).names());
    }
}
