package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's keys and indexes. The constructor refuses what CreateTable refuses. */
public record TableSchema(String name, KeySchema key, List<IndexSchema> indexes) {
    private static final int MAX_GLOBAL_INDEXES = 20;
    private static final int MAX_LOCAL_INDEXES = 5;
    private static final int MAX_INCLUDED = 100;

    public TableSchema {
        indexes = List.copyOf(indexes);
        Names.require(name, "tableName");
        if (key.isMultiAttribute()) {
            throw DynamoException.invalid("A table has one partition key attribute and at most one sort key attribute");
        }
        var names = new HashSet<String>();
        var types = new HashMap<String, ValueType>();
        key.attributes().forEach(attribute -> requireOneType(attribute, types));
        for (IndexSchema index : indexes) {
            if (!names.add(index.name())) {
                throw DynamoException.invalidParameter("Duplicate index name: " + index.name());
            }
            index.key().attributes().forEach(attribute -> requireOneType(attribute, types));
            if (index.local()) {
                requireLocalKey(key, index);
            }
        }
        long local = indexes.stream().filter(IndexSchema::local).count();
        requireAtMost(MAX_LOCAL_INDEXES, local, "LocalSecondaryIndexes");
        if (indexes.size() - local > MAX_GLOBAL_INDEXES) {
            throw DynamoException.invalidParameter(
                    "GlobalSecondaryIndex count exceeds the per-table limit of " + MAX_GLOBAL_INDEXES);
        }
        requireAtMost(
                MAX_INCLUDED,
                indexes.stream()
                        .mapToLong(index -> index.projection().named().size())
                        .sum(),
                "projected attributes in all indexes");
    }

    public TableSchema(String name, KeySchema key, IndexSchema... indexes) {
        this(name, key, List.of(indexes));
    }

    public TableSchema withIndexes(List<IndexSchema> others) {
        return new TableSchema(name, key, others);
    }

    public IndexSchema index(String indexName) {
        for (IndexSchema index : indexes) {
            if (index.name().equals(indexName)) {
                return index;
            }
        }
        throw DynamoException.invalid("The table does not have the specified index: " + indexName);
    }

    /** The key of an index, or with null that of the table. */
    public KeySchema keyOf(@Nullable String indexName) {
        return indexName == null ? key : index(indexName).key();
    }

    /** The attributes of its own key and of its indexes' keys, each once. */
    public List<KeyAttribute> keyAttributes() {
        return Stream.concat(Stream.of(key), indexes.stream().map(IndexSchema::key))
                .flatMap(each -> each.attributes().stream())
                .distinct()
                .toList();
    }

    /** Refuses an update to an attribute of the table's key. */
    public void requireNotKey(String attribute) {
        if (key.positionOf(attribute) >= 0) {
            throw DynamoException.invalidParameter(
                    "Cannot update attribute " + attribute + ". This attribute is part of the key");
        }
    }

    private static void requireOneType(KeyAttribute attribute, Map<String, ValueType> types) {
        if (types.computeIfAbsent(attribute.name(), _ -> attribute.type()) != attribute.type()) {
            throw DynamoException.invalidParameter("The key attribute " + attribute.name() + " is given two types");
        }
    }

    private static void requireLocalKey(KeySchema table, IndexSchema index) {
        if (table.sort().isEmpty()) {
            throw DynamoException.invalidParameter(
                    "Table KeySchema does not have a range key, which is required when specifying a LocalSecondaryIndex");
        }
        if (!index.key().partition().equals(table.partition())) {
            throw DynamoException.invalidParameter(
                    "Index KeySchema does not have the same leading hash key as table KeySchema for index: "
                            + index.name());
        }
        if (index.key().sort().size() != 1) {
            throw DynamoException.invalidParameter(
                    "Index KeySchema must have one range key for index: " + index.name());
        }
    }

    private static void requireAtMost(int limit, long count, String what) {
        if (count > limit) {
            throw DynamoException.invalidParameter("Number of " + what + " exceeds per-table limit of " + limit);
        }
    }
}
