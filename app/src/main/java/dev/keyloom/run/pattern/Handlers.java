package dev.keyloom.run.pattern;

import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.ItemChange;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A design's feed handlers, the same for a stream of DynamoDB and a change feed of Cosmos DB. */
public record Handlers(List<Handler> all) {
    /** Handlers that wake one another so many times in a row will not stop. */
    public static final int MOST_ROUNDS = 20;

    /** What one handler did about one change. */
    public record Work(ItemChange change, String handler, List<PatternRun> runs) {
        public Trace trace() {
            return Trace.sum(runs.stream().map(PatternRun::trace).toList());
        }

        public int requests() {
            return runs.stream().mapToInt(PatternRun::requests).sum();
        }

        public List<ItemChange> written() {
            return runs.stream()
                    .flatMap(run -> run.written().stream())
                    .filter(ItemChange::changesAnything)
                    .toList();
        }

        /** A request that was unsound. That the data said no, as when a parent is gone, is none. */
        public Optional<Failure> fault() {
            return runs.stream()
                    .flatMap(run -> run.failure().stream())
                    .filter(failure -> !failure.isAnswer())
                    .findFirst();
        }
    }

    public static Handlers of(Sample sample) {
        return new Handlers(Handler.allOf(sample.model(), sample.mappings()));
    }

    /** Whether a model asks anything of a feed, told without planning it. */
    public static boolean anyIn(Model model) {
        return model.patterns().stream().anyMatch(pattern -> !pattern.on().isEmpty())
                || model.entities().stream()
                        .anyMatch(entity -> !entity.viewOf().isEmpty()
                                || entity.attributes().stream()
                                        .flatMap(each -> each.counts().or(each::copies).stream())
                                        .anyMatch(duplicate -> duplicate.kept() == Duplicate.Upkeep.FEED));
    }

    public static DesignException endless() {
        return new DesignException("The feed's handlers go on waking one another");
    }

    /** Those whose changes any handler reads. */
    public List<String> tables() {
        return all.stream().map(Handler::table).distinct().toList();
    }

    /** Runs the handlers for some changes, as the feed tells them, but for recounts that are done. A handler that is unsound ends it with a {@link DesignException}. */
    public List<Work> handleAll(List<ItemChange> changes, Scratch scratch, Set<Handler.Recount> done) {
        List<Work> works = handle(changes, scratch, done);
        for (Work work : works) {
            work.fault().ifPresent(fault -> {
                throw new DesignException("The handler \"%s\" fails: %s".formatted(work.handler(), fault.message()));
            });
        }
        return works;
    }

    /** Handles some writes, and those that this makes, until there are no more. */
    public List<Work> settle(List<ItemChange> writes, Scratch scratch) {
        var done = new ArrayList<Work>();
        List<ItemChange> pending = asTold(List.of(), writes, scratch.sample());
        for (int round = 0; !pending.isEmpty(); round++) {
            if (round == MOST_ROUNDS) {
                throw endless();
            }
            List<Work> works = handle(pending, scratch, new HashSet<>());
            done.addAll(works);
            pending = asTold(
                    List.of(),
                    works.stream().flatMap(work -> work.written().stream()).toList(),
                    scratch.sample());
        }
        return done;
    }

    /** What is pending after some more writes, as each table's feed would tell of them. */
    public List<ItemChange> asTold(List<ItemChange> pending, List<ItemChange> writes, Sample sample) {
        // The latest-version mode tells of each item once, so there an item's key stands for its change.
        var told = new LinkedHashMap<Object, ItemChange>();
        List<String> read = tables();
        for (ItemChange write : Stream.concat(pending.stream(), writes.stream()).toList()) {
            if (!write.changesAnything()
                    || !read.contains(write.table())
                    || !(sample.model().table(write.table()).orElse(null) instanceof Table table)) {
                continue;
            }
            Item key = write.item().only(table.key().names());
            ItemChange change = table.container().isEmpty()
                    ? write
                    : new ItemChange(write.table(), write.after() == null ? key : null, write.after());
            if (table.container().map(ContainerOptions::allVersions).orElse(true)) {
                told.put(new Object(), change);
            } else {
                told.remove(List.of(write.table(), key));
                if (write.after() != null) {
                    told.put(List.of(write.table(), key), change);
                }
            }
        }
        return List.copyOf(told.values());
    }

    private List<Work> handle(List<ItemChange> changes, Scratch scratch, Set<Handler.Recount> done) {
        return changes.stream()
                .flatMap(change -> all.stream()
                        .filter(handler -> handler.table().equals(change.table()))
                        .map(handler -> new Work(change, handler.name(), handler.handle(change, scratch, done))))
                .filter(work -> !work.runs().isEmpty())
                .toList();
    }
}
