package dev.keyloom.store.dynamo;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.LoggedChange;
import dev.keyloom.store.storage.Snapshot;
import dev.keyloom.store.storage.Store;
import dev.keyloom.store.storage.StoredTable;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the streams of an engine's tables. {@link Catalog} enables them. */
public final class Streams {

    /**
     * One change to one item, with the images that its stream shows.
     *
     * @param expired whether the item's time to live removed it
     */
    public record Event(
            long sequence,
            Instant time,
            Kind kind,
            Item key,
            @Nullable Item before,
            @Nullable Item after,
            boolean expired) {
        public int size() {
            return key.size() + (before == null ? 0 : before.size()) + (after == null ? 0 : after.size());
        }
    }

    /** What happened to the item. */
    public enum Kind {
        INSERT,
        MODIFY,
        REMOVE
    }

    /** The changes of a stream that can be read just now: those after one sequence, up to and including another. */
    public record Window(ChangeStream stream, long after, long last) {
        /** Refuses to read on from a sequence if changes that follow it are gone. */
        public void requireKept(long sequence) {
            if (sequence < after) {
                throw new DynamoException(
                        ErrorType.TRIMMED_DATA_ACCESS, "The requested position is beyond the trim horizon");
            }
        }
    }

    private final Store<TableLayout> store;
    private final InstantSource clock;

    Streams(Store<TableLayout> store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    /** A stream is known by its table and the time at which it was made. */
    public Window window(String table, Instant created) {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            return windowOf(Tables.in(snapshot, table), created);
        }
    }

    /** The changes that follow a sequence: as many as the limit and 1 MB allow. */
    public List<Event> read(String table, Instant created, long after, int limit) {
        try (Snapshot<TableLayout> snapshot = store.snapshot()) {
            StoredTable<TableLayout> stored = Tables.in(snapshot, table);
            Window window = windowOf(stored, created);
            window.requireKept(after);
            List<String> key = stored.layout().schema().key().names();
            var events = new ArrayList<Event>();
            for (long bytes = 0;
                    events.size() < limit && bytes < Limits.PAGE_BYTES && after + events.size() < window.last();
                    bytes += events.getLast().size()) {
                events.add(eventOf(
                        stored.log().after(after + events.size(), 1).getFirst(),
                        key,
                        window.stream().images()));
            }
            return events;
        }
    }

    private Window windowOf(StoredTable<TableLayout> table, Instant created) {
        ChangeStream stream = table.layout().table().settings().streams().stream()
                .filter(each -> each.created().equals(created) && each.isReadableAt(clock.instant()))
                .findFirst()
                .orElseThrow(() -> new DynamoException(
                        ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Stream not found"));
        long last = stream.end() instanceof ChangeStream.End end
                ? end.sequence()
                : table.log().lastSequence();
        return new Window(stream, Math.clamp(table.log().trimmedThrough(), stream.after(), last), last);
    }

    private static Event eventOf(LoggedChange change, List<String> key, ChangeStream.Images images) {
        Item before = change.before() instanceof byte[] stored ? Item.fromStored(stored) : null;
        Item after = change.after() instanceof byte[] stored ? Item.fromStored(stored) : null;
        boolean both = images == ChangeStream.Images.NEW_AND_OLD_IMAGES;
        return new Event(
                change.sequence(),
                change.time(),
                before == null ? Kind.INSERT : after == null ? Kind.REMOVE : Kind.MODIFY,
                requireNonNullElse(after, before).only(key),
                both || images == ChangeStream.Images.OLD_IMAGE ? before : null,
                both || images == ChangeStream.Images.NEW_IMAGE ? after : null,
                change.automatic());
    }
}
