package dev.keyloom.run.engine;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.ItemChange;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.Streams;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.value.Item;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A DynamoDB stream. Its lease is a note that is named after it, so that another stream starts anew. */
record TableStream(Dynamo engine, String table, Instant created) implements Feed {
    static TableStream of(Dynamo engine, String table) {
        Supplier<Optional<ChangeStream>> enabled =
                () -> engine.catalog().describe(table).settings().enabledStream();
        return engine.exclusively(() -> {
            if (enabled.get().isEmpty()) {
                engine.catalog().change(table, same -> same, ChangeStream.Images.NEW_AND_OLD_IMAGES);
            }
            return new TableStream(engine, table, enabled.get().orElseThrow().created());
        });
    }

    @Override
    public long lease() {
        Streams.Window window = window();
        if (engine.notes().get(note()).isEmpty()) {
            checkpoint(window.last());
        }
        return Math.clamp(
                ByteBuffer.wrap(engine.notes().get(note()).orElseThrow()).getLong(), window.after(), window.last());
    }

    @Override
    public void checkpoint(long place) {
        engine.notes()
                .set(note(), ByteBuffer.allocate(Long.BYTES).putLong(place).array());
    }

    @Override
    public long end() {
        return window().last();
    }

    @Override
    public long pending() {
        long lease = lease();
        return end() - lease;
    }

    /** A client may have chosen a stream without images. The item is then read as it is now. */
    @Override
    public List<Entry> after(long place, int count) {
        return engine.streams().read(table, created, place, count).stream()
                .map(event -> {
                    Item after = event.kind() == Streams.Kind.REMOVE || event.after() != null
                            ? event.after()
                            : engine.get(new Get(table, event.key())).item();
                    return new Entry(
                            event.sequence(),
                            new ItemChange(
                                    table,
                                    after == null ? requireNonNullElse(event.before(), event.key()) : event.before(),
                                    after));
                })
                .toList();
    }

    private Streams.Window window() {
        return engine.streams().window(table, created);
    }

    private String note() {
        return "lease " + table + " " + created;
    }
}
