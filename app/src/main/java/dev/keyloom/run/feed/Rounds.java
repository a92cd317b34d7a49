package dev.keyloom.run.feed;

import dev.keyloom.run.engine.Feed;
import dev.keyloom.run.pattern.Handlers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notices handlers that go on waking one another. A round is all that was pending when it began. */
public final class Rounds {
    private final Map<String, Long> ends = new HashMap<>();
    private long written;
    private int selfMade;

    /** Hears of some work, and throws if too many rounds in a row had nothing but what the one before wrote. */
    void passed(Map<String, Feed> feeds, List<Handlers.Work> works) {
        written += works.stream().mapToLong(work -> work.written().size()).sum();
        if (feeds.entrySet().stream()
                .anyMatch(feed -> feed.getValue().lease() < ends.getOrDefault(feed.getKey(), 0L)
                        && feed.getValue().pending() > 0)) {
            return;
        }
        long pending = feeds.values().stream().mapToLong(Feed::pending).sum();
        selfMade = pending > 0 && pending <= written ? selfMade + 1 : 0;
        written = 0;
        feeds.forEach((table, feed) -> ends.put(table, feed.end()));
        if (selfMade == Handlers.MOST_ROUNDS) {
            selfMade = 0;
            throw Handlers.endless();
        }
    }
}
