package dev.keyloom.run.form;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.json;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Size;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What keys mean, tried through the request form on tables without entities. */
class TableBasicsTest {
    private static final Source APP = Source.of("App");
    private static final Place PK = new Place.KeyValue("PK");
    private static final Place SK = new Place.KeyValue("SK");

    private Sample sample = Sample.of(modelOf(table()));

    @Test
    void withoutASortKeyASecondPutReplacesTheFirst() {
        sample = Sample.of(modelOf(new Table("App", new Key(List.of("PK"), List.of()))));
        put("{'PK': 'a', 'n': 1}", "{'PK': 'a', 'n': 2}");

        assertThat(send(Call.SCAN, action(Verb.SCAN)).items()).containsExactly(item("{'PK': 'a', 'n': 2}"));
    }

    @Test
    void itemsWithOnePartitionKeyAreOneCollection() {
        sample = Sample.of(modelOf(new Table("App", Key.of("org", "user"))));
        put(
                "{'org': 'o1', 'user': 'u1'}",
                "{'org': 'o1', 'user': 'u2'}",
                "{'org': 'o2', 'user': 'u1'}",
                "{'org': 'o1', 'user': 'u1'}");

        assertThat(sample.sizeOf(APP)).isEqualTo(new Size(3, 2));
    }

    @Test
    void onlyTheKeyOfAnItemIsChecked() {
        assertThatThrownBy(() -> put("{'PK': 'a'}")).hasMessageContaining("SK");
        assertThatThrownBy(() -> put("{'PK': 7, 'SK': 'b'}")).hasMessageContaining("PK");
        put("{'PK': 'a', 'SK': 'b', 'undeclared': true}");

        assertThat(sample.itemCount()).isOne();
    }

    @Test
    void sortKeysComeInOrderAndAreFoundByRangeOrPrefix() {
        Stream.of("fig", "d", "g", "f", "dog", "e").forEach(key -> put("{'PK': 'p', 'SK': '%s'}".formatted(key)));
        Action query = action(Verb.QUERY).with(PK, "p");

        try (Entries browser = sample.browse(APP)) {
            assertThat(sortKeys(
                            browser.rows(0, 6).stream().map(Browser.Row::item).toList()))
                    .isEqualTo("d dog e f fig g");
        }
        assertThat(sortKeys(send(
                                Call.QUERY,
                                query.withSortTest(SortTest.BETWEEN)
                                        .with(SK, "d")
                                        .with(Slot.UPPER_BOUND, "f"))
                        .items()))
                .isEqualTo("d dog e f");
        assertThat(sortKeys(send(Call.QUERY, query.with(SK, "d")).items())).isEqualTo("d dog");
        assertThat(catchThrowableOfType(
                                FieldException.class,
                                () -> send(Call.QUERY, action(Verb.QUERY).with(SK, "d")))
                        .place())
                .isEqualTo(PK);
    }

    @Test
    void aConditionKeepsStockFromGoingNegative() {
        put("{'PK': 'a', 'SK': 'b', 'stock': 5}");
        Action take = action(Verb.UPDATE)
                .with(PK, "a")
                .with(SK, "b")
                .with(Slot.UPDATE, "SET stock = stock - :n")
                .with(Slot.CONDITION, "stock >= :n")
                .with(new Place.Placeholder(":n"), "3");
        send(Call.UPDATE_ITEM, take);

        assertThatThrownBy(() -> send(Call.UPDATE_ITEM, take)).isInstanceOf(ConditionFailedException.class);
        assertThat(send(Call.SCAN, action(Verb.SCAN)).items())
                .containsExactly(item("{'PK': 'a', 'SK': 'b', 'stock': 2}"));
    }

    @Test
    void theSegmentsOfAScanShareNothingAndMissNothing() {
        sample = Sample.of(modelOf(table(IntStream.range(0, 60)
                .mapToObj(n -> "{'PK': 'p%d', 'SK': 's%d'}".formatted(n / 2, n))
                .toArray(String[]::new))));
        List<List<Item>> segments = Stream.of("0", "1", "2", "3")
                .map(segment -> send(
                                Call.SCAN,
                                action(Verb.SCAN).with(Slot.SEGMENT, segment).with(Slot.TOTAL_SEGMENTS, "4"))
                        .items())
                .toList();

        assertThat(segments).noneMatch(List::isEmpty);
        assertThat(segments.stream().flatMap(List::stream))
                .hasSize(60)
                .containsExactlyInAnyOrderElementsOf(
                        send(Call.SCAN, action(Verb.SCAN)).items());
    }

    private static Action action(Verb verb) {
        return new Action(verb, APP, SortTest.BEGINS_WITH, Map.of());
    }

    private void put(String... items) {
        Stream.of(items).forEach(item -> send(Call.PUT_ITEM, action(Verb.PUT).with(Slot.ITEM, json(item))));
    }

    private Outcome send(Call call, Action action) {
        Outcome outcome = new Runner(sample, true).run(new RequestForm(call, List.of(action)).toOperation(sample));
        sample = sample.updatedTo(sample.record(outcome.written()));
        return outcome;
    }

    private static String sortKeys(List<Item> items) {
        return items.stream().map(item -> ValueText.of(item.get("SK"))).collect(joining(" "));
    }
}
