package dev.keyloom.store.dynamo.table;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a table: a stretch of its change log.
 *
 * @param after the sequence of the last change before it
 * @param end null while it is enabled
 */
public record ChangeStream(
        Instant created,
        Images images,
        long after,
        @Nullable End end) {
    /** How long a record, and a stream that was disabled, can be read. */
    public static final Duration RETENTION = Duration.ofHours(24);

    /** What a record shows of the item. */
    public enum Images {
        NEW_IMAGE,
        OLD_IMAGE,
        NEW_AND_OLD_IMAGES,
        KEYS_ONLY
    }

    /** When it was disabled, and the sequence of its last change. */
    public record End(Instant time, long sequence) {}

    public boolean isReadableAt(Instant now) {
        return end == null || end.time().plus(RETENTION).isAfter(now);
    }
}
