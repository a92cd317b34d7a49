package dev.keyloom.model;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** The database whose dialect, limits and prices a model is held to, with its words for things. */
public enum Target {
    DYNAMODB("dynamodb", "DynamoDB", "table", "item", "collection", "PartiQL"),
    COSMOS("cosmos", "Cosmos DB", "container", "document", "logical partition", "SQL");

    private final String id;
    private final String label;
    private final String table;
    private final String item;
    private final String collection;
    private final String language;

    Target(String id, String label, String table, String item, String collection, String language) {
        this.id = id;
        this.label = label;
        this.table = table;
        this.item = item;
        this.collection = collection;
        this.language = language;
    }

    /** Its name in files and in JSON output. */
    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    public String table() {
        return table;
    }

    public String item() {
        return item;
    }

    /** What it calls the items that share a partition key. */
    public String collection() {
        return collection;
    }

    /** The same, where the short word would not be plain. */
    public String fullCollection() {
        return this == DYNAMODB ? "item " + collection : collection;
    }

    /** What it calls the read of one item by its key. */
    public String pointRead() {
        return this == DYNAMODB ? "GetItem" : "Point read";
    }

    /** What stands between the parts of a key. The id of a document cannot hold a #. */
    public String keySeparator() {
        return this == DYNAMODB ? "#" : ":";
    }

    /** Whether each table declares its throughput, and a pattern can declare its measured charge. */
    public boolean hasThroughputPerTable() {
        return this == COSMOS;
    }

    public String language() {
        return language;
    }

    /** Whether a table can have secondary indexes with keys of their own. */
    public boolean hasIndexes() {
        return this == DYNAMODB;
    }

    /** Whether an item is plain JSON with an id, whose keys are paths into it and have no declared type. */
    public boolean holdsDocuments() {
        return this == COSMOS;
    }

    /** Whether its tables stand in named databases. */
    public boolean hasDatabases() {
        return this == COSMOS;
    }

    /** Whether a transaction can reach beyond one partition of one table. */
    public boolean transactsAcrossPartitions() {
        return this == DYNAMODB;
    }

    /** Whether a transaction is refused if two of its actions are on one item. */
    public boolean transactsOnEachItemOnce() {
        return this == DYNAMODB;
    }

    /** Whether its feed has deletes and old versions only where a table asks for them. */
    public boolean feedsLatestVersions() {
        return this == COSMOS;
    }

    /** The types that its items' attributes can have. */
    public List<ValueType> valueTypes() {
        return Stream.of(ValueType.values())
                .filter(type -> this == DYNAMODB || !(type.isSet() || type == ValueType.B))
                .toList();
    }

    /** In bytes. */
    public int largestItem() {
        return this == DYNAMODB ? 400 << 10 : Document.MAX_BYTES;
    }

    public Target other() {
        return this == DYNAMODB ? COSMOS : DYNAMODB;
    }

    /** An empty table with a key to start from. */
    public Table newTable(String name) {
        return switch (this) {
            case DYNAMODB -> new Table(name, Key.of("PK", "SK"));
            case COSMOS -> Table.container(name, List.of(Table.ID));
        };
    }
}
