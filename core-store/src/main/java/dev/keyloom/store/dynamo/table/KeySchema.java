package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.error.DynamoException;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** The key of a table or index. Only a global index may have several attributes in either part. */
public record KeySchema(List<KeyAttribute> partition, List<KeyAttribute> sort) {
    public static final int MAX_ATTRIBUTES_PER_PART = 4;

    public KeySchema {
        partition = List.copyOf(partition);
        sort = List.copyOf(sort);
        if (partition.isEmpty() || Math.max(partition.size(), sort.size()) > MAX_ATTRIBUTES_PER_PART) {
            throw DynamoException.invalid(
                    "A key has 1 to %1$d partition key attributes and at most %1$d sort key attributes"
                            .formatted(MAX_ATTRIBUTES_PER_PART));
        }
        var names = new HashSet<String>();
        if (!Stream.concat(partition.stream(), sort.stream())
                .map(KeyAttribute::name)
                .allMatch(names::add)) {
            throw DynamoException.invalid(
                    "Both the Hash Key and the Range Key element in the KeySchema have the same name");
        }
    }

    public static KeySchema of(KeyAttribute partition) {
        return new KeySchema(List.of(partition), List.of());
    }

    public static KeySchema of(KeyAttribute partition, KeyAttribute sort) {
        return new KeySchema(List.of(partition), List.of(sort));
    }

    /** The partition key's attributes, then the sort key's. */
    public List<KeyAttribute> attributes() {
        return Stream.concat(partition.stream(), sort.stream()).toList();
    }

    public List<String> names() {
        return attributes().stream().map(KeyAttribute::name).toList();
    }

    public int size() {
        return partition.size() + sort.size();
    }

    public KeyAttribute get(int position) {
        return position < partition.size() ? partition.get(position) : sort.get(position - partition.size());
    }

    /** The position of an attribute among {@link #attributes}, or -1. */
    public int positionOf(String name) {
        for (int position = 0; position < size(); position++) {
            if (get(position).name().equals(name)) {
                return position;
            }
        }
        return -1;
    }

    public boolean isMultiAttribute() {
        return partition.size() > 1 || sort.size() > 1;
    }
}
