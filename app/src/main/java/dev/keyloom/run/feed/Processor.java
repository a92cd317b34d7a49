package dev.keyloom.run.feed;

import dev.keyloom.model.ItemChange;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Feed;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.request.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** Reads a sandbox's feeds from their leases, and runs the handlers. A lease moves only once its changes are handled. */
public final class Processor {
    private static final int AT_ONCE = 200;

    private final Sample sandbox;
    private final Handlers handlers;
    private final SequencedMap<String, Feed> feeds = new LinkedHashMap<>();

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
                        feed.getKey(),
                        feed.getValue().lease(),
                        feed.getValue().countAfter(feed.getValue().lease())))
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
        return feeds.values().stream()
                .filter(feed -> feed.countAfter(feed.lease()) > 0)
                .findFirst()
                .map(feed -> step(feed, most))
                .orElse(List.of());
    }

    /** Handles changes until none is pending, or some time is over. */
    public List<Handlers.Work> workFor(Duration time) {
        var works = new ArrayList<Handlers.Work>();
        long start = System.nanoTime();
        while (System.nanoTime() - start < time.toNanos() && leases().stream().anyMatch(lease -> lease.pending() > 0)) {
            works.addAll(step(AT_ONCE));
        }
        return works;
    }

    /** Handles all that is pending, and all that this brings about. */
    public void drain(Consumer<Handlers.Work> done) {
        for (int round = 0; leases().stream().anyMatch(lease -> lease.pending() > 0); round++) {
            if (round == Handlers.MOST_ROUNDS) {
                throw Handlers.endless();
            }
            for (Feed feed : feeds.values()) {
                for (long left = feed.countAfter(feed.lease()); left > 0; left -= AT_ONCE) {
                    step(feed, (int) Math.min(left, AT_ONCE)).forEach(done);
                }
            }
        }
    }

    private List<Handlers.Work> step(Feed feed, int most) {
        return sandbox.database().exclusively(() -> {
            List<Feed.Entry> entries = feed.after(feed.lease(), most);

            List<Handlers.Work> works =
                    handlers.handleAll(entries.stream().map(Feed.Entry::change).toList(), new Scratch(sandbox));
            if (!entries.isEmpty()) {
                feed.checkpoint(entries.getLast().place());
            }
            return works;
        });
    }
}
