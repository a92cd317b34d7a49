package dev.keyloom.forecast.shape;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Index;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.cosmos.container.PropertyIndex;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an entity's items are like.
 *
 * @param isDeclared whether its size is, and is not that of typical values
 * @param entryBytes by index, the size of its entries
 * @param indexedValues by attribute, how many values Cosmos DB indexes
 * @param specimens the values of a few items
 */
public record Shape(
        double bytes,
        boolean isDeclared,
        Map<String, Double> entryBytes,
        Map<String, Double> indexedValues,
        List<Item> specimens) {
    static Shape of(Mapping mapping, List<Item> values) {
        Table table = mapping.table();
        List<Item> items = values.stream().map(mapping::render).toList();
        Optional<Double> declared = mapping.entity().production().bytes().map(BigDecimal::doubleValue);
        if (items.isEmpty() && declared.isEmpty()) {
            throw new CannotJudge(Inputs.sizeOf(mapping.name()));
        }
        double bytes = declared.orElseGet(
                () -> items.stream().mapToInt(table.sizes()).average().orElseThrow());
        Map<String, Double> entries = table.indexes().stream()
                .collect(toMap(
                        Index::name,
                        index -> index.projection().all()
                                ? bytes
                                : entryBytes(index, mapping, values).orElse(bytes),
                        (first, _) -> first));
        return new Shape(bytes, declared.isPresent(), entries, indexedValues(table, items), values);
    }

    /** The values of the item that gets the most traffic, with another's for any that it lacks. */
    public Item busiest() {
        return specimens.reversed().stream().reduce(Item.EMPTY, ItemEdits::overlay);
    }

    public double bytesIn(Source source) {
        return source.index() instanceof String index ? entryBytes.getOrDefault(index, bytes) : bytes;
    }

    public double indexedValuesOf(Predicate<String> attributes) {
        return indexedValues.entrySet().stream()
                .filter(each -> attributes.test(each.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    /** Few items may be in a sparse index, so each is measured as if it were. */
    private static OptionalDouble entryBytes(Index index, Mapping mapping, List<Item> all) {
        List<String> names = Stream.of(
                        mapping.table().key().names(),
                        index.key().names(),
                        index.projection().named())
                .flatMap(List::stream)
                .toList();
        return all.stream()
                .mapToInt(values -> {
                    Map<String, Value> item = mapping.render(values).toMap();
                    index.key().names().stream()
                            .filter(mapping.keys().templates()::containsKey)
                            .forEach(key -> item.computeIfAbsent(
                                    key, _ -> mapping.keys().render(key, mapping.complete(values.toMap()))));
                    return Item.of(item).only(names).size();
                })
                .average();
    }

    /** A composite index belongs to no attribute, and is listed under the empty name. */
    private static Map<String, Double> indexedValues(Table table, List<Item> items) {
        return Schemas.containerOf(table, _ -> {}).stream()
                .flatMap(container -> items.stream()
                        .flatMap(item -> new PropertyIndex(container.indexing())
                                .termsOf(new DocumentForm(table.key()).documentOf(item)).stream()))
                .collect(groupingBy(
                        term -> term.path().steps().stream().findFirst().orElse(""),
                        Collectors.summingDouble(_ -> 1.0 / items.size())));
    }
}
