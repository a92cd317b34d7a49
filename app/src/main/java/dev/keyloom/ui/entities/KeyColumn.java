package dev.keyloom.ui.entities;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.exchange.chart.Charts;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.store.dynamo.request.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of templates in the entity chart.
 *
 * @param key which of an entity's keys it shows, if the entity has such a one
 * @param source what Partitions turns to when it is looked at, if not the entity's table
 */
record KeyColumn(String group, String title, Function<Entity, Optional<String>> key, Optional<Source> source) {
    /** Each key attribute of a table, under the first table or index that uses it. */
    static List<KeyColumn> ofTable(Table table, List<Entity> entities) {
        var columns = new LinkedHashMap<String, KeyColumn>();
        table.sources()
                .forEach(source -> table.keyOf(source)
                        .names()
                        .forEach(key -> columns.putIfAbsent(
                                key, named(requireNonNullElse(source.index(), "Table"), key, Optional.of(source)))));
        // A template for a key that the table lacks needs a cell to be cleared in.
        entities.forEach(entity -> entity.keys()
                .keySet()
                .forEach(key ->
                        columns.putIfAbsent(key, named("No such key", key, Optional.of(Source.of(table.name()))))));
        return List.copyOf(columns.values());
    }

    /** All containers have the same kinds of key, so one chart holds them all. */
    static List<KeyColumn> ofContainers(Model model) {
        Function<Entity, List<String>> partitionOf = entity ->
                model.tableOf(entity).map(table -> table.key().partition()).orElse(List.of());
        int levels = model.tables().stream()
                .mapToInt(table -> table.key().partition().size())
                .max()
                .orElse(1);
        Stream<KeyColumn> partition = IntStream.range(0, levels)
                .mapToObj(level -> new KeyColumn(
                        "",
                        level == 0 ? "Partition key value" : "Level " + (level + 1),
                        entity -> partitionOf.apply(entity).stream().skip(level).findFirst(),
                        Optional.empty()));
        Function<Entity, Optional<String>> stray = entity -> entity.keys().keySet().stream()
                .filter(key ->
                        !key.equals(Table.ID) && !partitionOf.apply(entity).contains(key))
                .findFirst();
        return Stream.of(
                        partition,
                        Stream.of(named("", Table.ID, Optional.empty())),
                        Stream.of(new KeyColumn("", "No such key", stray, Optional.empty()))
                                .filter(_ -> model.entities().stream()
                                        .anyMatch(entity -> stray.apply(entity).isPresent())))
                .flatMap(columns -> columns)
                .toList();
    }

    /** An embedded entity has no keys of its own. */
    Optional<String> keyOf(Entity entity) {
        return key.apply(entity).filter(_ -> entity.embedding().isEmpty());
    }

    String templateOf(Entity entity) {
        return keyOf(entity).map(name -> Charts.templateOf(entity, name)).orElse("");
    }

    private static KeyColumn named(String group, String key, Optional<Source> source) {
        return new KeyColumn(group, key, _ -> Optional.of(key), source);
    }
}
