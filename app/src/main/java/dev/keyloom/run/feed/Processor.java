package dev.keyloom.run.feed;

import dev.keyloom.model.ItemChange;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Feed;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.request.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a sandbox's feeds from their leases, and runs the handlers. A lease moves only once its changes are handled. */
public final class Processor {
    private static final int AT_ONCE = 200;

    /** The recounts that have been made since a feed had some end. Each has seen all the changes up to there. */
    private record Recounted(long upTo, Set<Handler.Recount> done) {}

    private final Sample sandbox;
    private final Handlers handlers;
    private final SequencedMap<String, Feed> feeds = new LinkedHashMap<>();
    private final Map<Feed, Recounted> recounted = new HashMap<>();

    /** A lease that is new starts here, so make one before the first write that is to be handled. */
    public Processor(Sample sandbox) {
        this.sandbox = sandbox;
        this.handlers = Handlers.of(sandbox);
        handlers.tables().stream()
                .filter(table -> sandbox.has(Source.of(table)))
                .forEach(table -> feeds.put(table, sandbox.database().feedOf(table)));
        feeds.values().forEach(Feed::lease);
    }

    public List<Lease> leases() {
        return feeds.entrySet().stream()
                .map(feed -> new Lease(
                        feed.getKey(), feed.getValue().lease(), feed.getValue().pending()))
                .toList();
    }

    /** The first few of each table. */
    public List<ItemChange> pending(int most) {
        return feeds.values().stream()
                .flatMap(feed -> feed.after(feed.lease(), most).stream())
                .map(Feed.Entry::change)
                .limit(most)
                .toList();
    }

    /** Handles about so many changes. After a handler's fault it throws, and the same changes come again. */
    public List<Handlers.Work> step(int most) {
        return behind().findFirst().map(feed -> step(feed, most)).orElse(List.of());
    }

    /** Handles some changes, and then more until none is pending or some time is over. */
    public List<Handlers.Work> workFor(Duration time, Rounds rounds) {
        var works = new ArrayList<>(stepEach(rounds));
        for (long start = System.nanoTime();
                System.nanoTime() - start < time.toNanos() && behind().findAny().isPresent(); ) {
            works.addAll(stepEach(rounds));
        }
        return works;
    }

    /** Handles all that is pending, and all that this brings about. */
    public void drain(Consumer<Handlers.Work> done) {
        for (var rounds = new Rounds(); behind().findAny().isPresent(); ) {
            stepEach(rounds).forEach(done);
        }
    }

    private Stream<Feed> behind() {
        return feeds.values().stream().filter(feed -> feed.pending() > 0);
    }

    private List<Handlers.Work> stepEach(Rounds rounds) {
        List<Handlers.Work> works =
                behind().flatMap(feed -> step(feed, AT_ONCE).stream()).toList();
        rounds.passed(feeds, works);
        return works;
    }

    private List<Handlers.Work> step(Feed feed, int most) {
        return sandbox.database().exclusively(() -> {
            List<Feed.Entry> entries = feed.after(feed.lease(), most);
            if (entries.isEmpty()) {
                return List.of();
            }
            long last = entries.getLast().place();
            // It is taken out meanwhile, so that a recount which fails is made again.
            Recounted known = recounted.remove(feed) instanceof Recounted old && old.upTo() >= last
                    ? old
                    : new Recounted(feed.end(), new HashSet<>());
            List<Handlers.Work> works = handlers.handleAll(
                    entries.stream().map(Feed.Entry::change).toList(), new Scratch(sandbox), known.done());
            recounted.put(feed, known);
            feed.checkpoint(last);
            return works;
        });
    }
}
