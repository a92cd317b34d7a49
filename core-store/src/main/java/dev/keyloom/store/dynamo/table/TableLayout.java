package dev.keyloom.store.dynamo.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.KeyMismatchException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.Index;
import dev.keyloom.store.storage.Layout;
import dev.keyloom.store.storage.Partitioning;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A table as the store sees it, and the gate that items and keys pass on their way in. */
public final class TableLayout implements Layout {
    public static final int MAX_ITEM_BYTES = 409_600;

    static final int MAX_PARTITION_KEY_BYTES = 2048;
    static final int MAX_SORT_KEY_BYTES = 1024;
    private static final int MAX_NAME_BYTES = 65_535;
    private static final Partitioning PARTITIONING = new HashPartitioning(1);

    private final TableDefinition table;
    private final TableSchema schema;
    private final List<IndexLayout> indexes;
    private final List<Index> allIndexes;
    private final boolean hasLocalIndex;
    private final boolean logsChanges;
    private final int keyNameBytes;

    public TableLayout(TableDefinition table) {
        this.table = table;
        this.schema = table.schema();
        this.indexes = schema.indexes().stream()
                .map(index -> new IndexLayout(index, schema.key()))
                .toList();
        Stream<Index> expiry = Stream.of(table.settings().timeToLive())
                .filter(name -> !name.isEmpty())
                .map(ExpiryIndex::new);
        this.allIndexes = Stream.concat(indexes.stream(), expiry).toList();
        this.hasLocalIndex = schema.indexes().stream().anyMatch(IndexSchema::local);
        this.logsChanges = table.settings().enabledStream().isPresent();
        this.keyNameBytes = String.join("", schema.key().names()).getBytes(UTF_8).length;
    }

    /** For asking what a table would admit. */
    public TableLayout(TableSchema schema) {
        this(new TableDefinition(schema, TableSettings.plain(Instant.EPOCH)));
    }

    public static TableLayout fromDefinition(byte[] definition) {
        return new TableLayout(SchemaCodec.decode(definition));
    }

    public TableDefinition table() {
        return table;
    }

    public boolean hasLocalIndex() {
        return hasLocalIndex;
    }

    public TableSchema schema() {
        return schema;
    }

    public IndexLayout index(String name) {
        return new IndexLayout(schema.index(name), schema.key());
    }

    /** The stored form of a request's key, which must have the key attributes and no others. */
    public byte[] storedKey(Item key) {
        var bytes = new KeyBytes();
        int size = keyNameBytes;
        for (int position = 0; position < schema.key().size(); position++) {
            KeyAttribute attribute = schema.key().get(position);
            if (!(key.get(attribute.name()) instanceof Scalar value) || value.type() != attribute.type()) {
                throw KeyMismatchException.inKey();
            }
            attribute.requireNotEmpty(value);
            int valueSize = value.size();
            requireKeySize(position == 0, valueSize);
            size += valueSize;
            bytes.part(value);
        }
        // Any further attribute would add to the size.
        if (size != key.size()) {
            throw KeyMismatchException.inKey();
        }
        return bytes.toArray();
    }

    /** The stored key of an item or index entry. It refuses one whose key is missing or unfit, as PutItem does. */
    public byte[] storedKeyOf(Item item) {
        var bytes = new KeyBytes();
        for (int position = 0; position < schema.key().size(); position++) {
            KeyAttribute attribute = schema.key().get(position);
            Value value = item.get(attribute.name());
            if (value == null) {
                throw KeyMismatchException.inItem("Missing the key " + attribute.name() + " in the item");
            }
            if (!(value instanceof Scalar scalar) || value.type() != attribute.type()) {
                throw KeyMismatchException.inItem("Type mismatch for key %s expected: %s actual: %s"
                        .formatted(attribute.name(), attribute.type(), value.type()));
            }
            attribute.requireNotEmpty(scalar);
            requireKeySize(position == 0, scalar.size());
            bytes.part(scalar);
        }
        return bytes.toArray();
    }

    /** Refuses an item that the table cannot hold, and otherwise gives its stored key. */
    public byte[] admit(Item item) {
        byte[] key = storedKeyOf(item);
        if (item.has("")) {
            throw DynamoException.invalidParameter("Empty attribute name");
        }
        int size = item.size();
        if (size > MAX_NAME_BYTES
                && item.names().stream().anyMatch(name -> Value.of(name).size() > MAX_NAME_BYTES)) {
            throw DynamoException.invalidParameter("Attribute name is too large, must be less than 65536 bytes");
        }
        for (IndexLayout index : indexes) {
            KeySchema indexKey = index.schema().key();
            requireKeySize(true, sizeOfIndexKey(item, indexKey.partition(), index));
            requireKeySize(false, sizeOfIndexKey(item, indexKey.sort(), index));
            if (index.schema().local() && index.keyOf(item, key) != null) {
                size += index.project(item).size();
            }
        }
        requireItemSize(size);
        return key;
    }

    public static void requireItemSize(int size) {
        if (size > MAX_ITEM_BYTES) {
            throw DynamoException.invalid("Item size has exceeded the maximum allowed size");
        }
    }

    @Override
    public String name() {
        return schema.name();
    }

    @Override
    public byte[] definition() {
        return SchemaCodec.encode(table);
    }

    @Override
    public Partitioning partitioning() {
        return PARTITIONING;
    }

    @Override
    public List<Index> indexes() {
        return allIndexes;
    }

    @Override
    public int sizeOf(byte[] value) {
        return Item.fromStored(value).size();
    }

    @Override
    public boolean logsChanges() {
        return logsChanges;
    }

    private static int sizeOfIndexKey(Item item, List<KeyAttribute> part, IndexLayout index) {
        int size = 0;
        for (KeyAttribute attribute : part) {
            Value value = item.get(attribute.name());
            if (value == null) {
                continue;
            }
            if (value.type() != attribute.type()) {
                throw KeyMismatchException.inIndexKey(
                        "Type mismatch for Index Key %s Expected: %s Actual: %s IndexName: %s"
                                .formatted(attribute.name(), attribute.type(), value.type(), index.name()));
            }
            if (value.size() == 0) {
                throw DynamoException.invalid(
                        ("One or more parameter values are not valid. A value specified for a secondary"
                                        + " index key is not supported. The AttributeValue for a key attribute cannot contain an"
                                        + " empty %s value. IndexName: %s, IndexKey: %s")
                                .formatted(attribute.type().label(), index.name(), attribute.name()));
            }
            size += value.size();
        }
        return size;
    }

    private static void requireKeySize(boolean isPartitionKey, int size) {
        if (isPartitionKey && size > MAX_PARTITION_KEY_BYTES) {
            // The service leaves out the space before the number.
            throw DynamoException.invalidParameter(
                    "Size of hashkey has exceeded the maximum size limit of" + MAX_PARTITION_KEY_BYTES + " bytes");
        }
        if (!isPartitionKey && size > MAX_SORT_KEY_BYTES) {
            throw DynamoException.invalidParameter("Aggregated size of all range keys has exceeded the size limit of "
                    + MAX_SORT_KEY_BYTES + " bytes");
        }
    }
}
