package dev.keyloom.model;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The attribute names of a table's or an index's key. */
public record Key(List<String> partition, List<String> sort) {
    public Key {
        partition = List.copyOf(partition);
        sort = List.copyOf(sort);
    }

    public static Key of(String partition, String sort) {
        return new Key(List.of(partition), List.of(sort));
    }

    public List<String> names() {
        return Stream.concat(partition.stream(), sort.stream()).toList();
    }

    /** A test for the items that have the same values for this key as one item has. */
    public Predicate<Item> sameAs(Item item) {
        List<String> names = names();
        Map<String, Value> values = item.only(names).toMap();
        return other -> names.stream().allMatch(name -> Objects.equals(other.get(name), values.get(name)));
    }

    public Key withPartition(List<String> other) {
        return new Key(other, sort);
    }

    public Key withSort(List<String> other) {
        return new Key(partition, other);
    }

    Key renamed(String from, String to) {
        return new Key(Lists.replacingAll(partition, from, to), Lists.replacingAll(sort, from, to));
    }
}
