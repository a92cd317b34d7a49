package dev.keyloom.generate;

import dev.keyloom.run.Sample;
import java.time.Duration;

/** When each item of an entity came to be: evenly over the time before the sample's clock for which it is kept, and so are each parent's children. */
record Timeline(Scatter order, long spanMillis) {
    private static final long MILLIS_BETWEEN_EVENTS = Duration.ofDays(14).toMillis();

    static Timeline of(Makeup makeup, Population.Setting setting) {
        long count = setting.census().of(makeup.mapping());
        // Items that are kept for ever give the largest long.
        long kept = (long) (makeup.mapping().daysKept() * Duration.ofDays(1).toMillis());
        return new Timeline(
                makeup.lead().isPresent() ? Scatter.of(count, Draws.OF_TIME) : Scatter.none(count),
                Math.min(setting.spanMillis(), Math.max(kept, count)));
    }

    /** No two items have the same. */
    long millisOf(long item) {
        return Sample.NOW.toEpochMilli()
                - spanMillis
                + (long) ((double) spanMillis * order.placeOf(item) / order.count());
    }

    /** A time in the life of an item that has so many later events, from 0 at its start to 1. None lies in the future. */
    long millisOf(long item, int events, double progress) {
        long start = millisOf(item);
        return start + (long) (progress * Math.min(events * MILLIS_BETWEEN_EVENTS, Sample.NOW.toEpochMilli() - start));
    }

    boolean hasASecondForEach() {
        return spanMillis / order.count() >= 1000;
    }
}
