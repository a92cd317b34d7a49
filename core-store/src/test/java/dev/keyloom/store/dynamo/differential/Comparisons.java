package dev.keyloom.store.dynamo.differential;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.ItemCollection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Asserts that an engine answers as a scenario's naive table does, for the table and for each index. */
record Comparisons(Scenario scenario, Dynamo engine) {
    void queries() {
        for (Source source : scenario.sources()) {
            for (int i = 0; i < 25; i++) {
                var condition = RandomKeyCondition.on(keyOf(source), scenario);
                var expected =
                        entriesOf(source).stream().filter(condition.test()).toList();
                var ascending = allPages(new Query(source, condition.parsed()));
                var descending = allPages(new Query(source, condition.parsed(), true, ReadOptions.DEFAULT));
                String description = source.label() + ": " + condition.text() + " " + condition.values();
                assertSameUpToTies(description, source, ascending, expected);
                assertThat(descending).as(description).isEqualTo(ascending.reversed());
            }
        }
    }

    void scans() {
        for (Source source : scenario.sources()) {
            var whole = allPages(new Scan(source));
            assertThat(whole).containsExactlyInAnyOrderElementsOf(entriesOf(source));
            var collections = collectionsOf(source, whole);
            assertThat(collections.values().stream().flatMap(List::stream).toList())
                    .as("each collection in one run")
                    .isEqualTo(whole);
            var expected = collectionsOf(source, entriesOf(source));
            collections.forEach((partition, entries) ->
                    assertSameUpToTies(source.label(), source, entries, expected.get(partition)));
            int total = scenario.any(List.of(2, 3, 7, 64));
            assertThat(IntStream.range(0, total)
                            .mapToObj(segment -> allPages(new Scan(source, segment, total, ReadOptions.DEFAULT)))
                            .flatMap(List::stream)
                            .toList())
                    .as("%d segments", total)
                    .isEqualTo(whole);
        }
    }

    void browsing() {
        for (Source source : scenario.sources()) {
            try (Browser browser = engine.browse(source)) {
                List<Browser.Row> rows = browser.rows(0, Integer.MAX_VALUE);
                assertSameUpToTies(
                        source.label(),
                        source,
                        rows.stream()
                                .<Map<String, Value>>map(row -> row.entry().toMap())
                                .toList(),
                        entriesOf(source));
                var collections = collectionsOf(source, entriesOf(source));
                assertThat(browser.size()).isEqualTo(rows.size());
                assertThat(browser.collectionCount()).isEqualTo(collections.size());
                long position = 0;
                for (var collection : collections.entrySet()) {
                    long start = position;
                    assertThat(browser.seek(collection.getKey().stream()
                                    .map(Scalar.class::cast)
                                    .toList()))
                            .hasValue(start);
                    for (int i = 0; i < collection.getValue().size(); i++, position++) {
                        Browser.Row row = browser.rows(position, 1).getFirst();
                        assertThat(row.entry())
                                .isEqualTo(rows.get((int) position).entry());
                        assertThat(entriesOf(Source.of(Scenario.NAME)))
                                .contains(row.item().toMap());
                        assertThat(browser.positionOf(row.item())).hasValue(position);
                        assertThat(List.of(
                                        row.collection(),
                                        rows.get((int) position).collection()))
                                .extracting(ItemCollection::position, ItemCollection::count, ItemCollection::bytes)
                                .containsOnly(tuple(
                                        start,
                                        (long) collection.getValue().size(),
                                        NaiveTable.sizeOf(collection.getValue())));
                    }
                }
            }
        }
    }

    private List<Map<String, Value>> allPages(PagedRead request) {
        int limit = scenario.any(List.of(1, 2, 5, 1000));
        var entries = new ArrayList<Map<String, Value>>();
        Item lastKey = null;
        do {
            Page page = engine.page(
                    request.with(ReadOptions.DEFAULT.withLimit(limit).withStartAfter(lastKey)));
            lastKey = page.lastKey();
            assertThat(lastKey != null)
                    .as("a last key exactly when the page is full")
                    .isEqualTo(page.items().size() == limit);
            page.items().forEach(item -> entries.add(item.toMap()));
        } while (lastKey != null);
        return entries;
    }

    /** Entries with equal index keys may come in any order. */
    private void assertSameUpToTies(
            String description, Source source, List<Map<String, Value>> actual, List<Map<String, Value>> expected) {
        Function<Map<String, Value>, List<Value>> keyValues =
                entry -> NaiveTable.valuesOf(entry, keyOf(source).attributes());
        assertThat(actual.stream().map(keyValues).toList())
                .as(description)
                .isEqualTo(expected.stream().map(keyValues).toList());
        assertThat(Set.copyOf(actual)).as(description).isEqualTo(Set.copyOf(expected));
    }

    private Map<List<Value>, List<Map<String, Value>>> collectionsOf(Source source, List<Map<String, Value>> entries) {
        return entries.stream()
                .collect(groupingBy(
                        entry -> NaiveTable.valuesOf(entry, keyOf(source).partition()), LinkedHashMap::new, toList()));
    }

    private List<Map<String, Value>> entriesOf(Source source) {
        return scenario.naive().entries(source.index());
    }

    private KeySchema keyOf(Source source) {
        return scenario.schema().keyOf(source.index());
    }
}
