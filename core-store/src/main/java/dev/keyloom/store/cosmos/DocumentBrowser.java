package dev.keyloom.store.cosmos;

import dev.keyloom.store.cosmos.container.ContainerLayout;
import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.storage.HashRange;
import dev.keyloom.store.storage.ItemCollection;
import dev.keyloom.store.storage.Keyspace;
import dev.keyloom.store.storage.Snapshot;
import java.util.List;
import java.util.OptionalLong;

/** A container at one moment, in plain key order and by position. */
public final class DocumentBrowser implements AutoCloseable {
    /** A document, and the logical partition that it stands in. */
    public record Row(long position, Document document, ItemCollection partition) {}

    private final Snapshot<ContainerLayout> snapshot;
    private final Keyspace documents;

    DocumentBrowser(Snapshot<ContainerLayout> snapshot, Keyspace documents) {
        this.snapshot = snapshot;
        this.documents = documents;
    }

    public long size() {
        return documents.size();
    }

    public long logicalPartitions() {
        return documents.collectionCount();
    }

    public long bytes() {
        return documents.bytes();
    }

    public List<Row> rows(long first, int count) {
        return documents.rows(first, count).stream()
                .map(row -> new Row(row.position(), Document.fromStored(row.value()), row.collection()))
                .toList();
    }

    public OptionalLong positionOf(DocumentKey key) {
        return documents.seek(key.bytes());
    }

    /** Where the first document stands whose partition key and id start with these values. The last, if a string, may be only a beginning. */
    public OptionalLong seek(List<JsonValue> values) {
        var start = new OrderedBytes();
        values.subList(0, values.size() - 1).forEach(start::add);
        return documents.seek(start.start(values.getLast()).toArray());
    }

    /** See {@link Keyspace#survey}. */
    public List<HashRange> survey(int ranges, int largest) {
        return documents.survey(ranges, largest);
    }

    /** Where a collection that was found earlier starts now, if it is still there. */
    public OptionalLong positionOf(ItemCollection collection) {
        return documents.seek(collection.partition());
    }

    @Override
    public void close() {
        snapshot.close();
    }
}
