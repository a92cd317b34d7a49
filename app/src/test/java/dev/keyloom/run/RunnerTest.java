package dev.keyloom.run;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.ItemChange;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunnerTest {
    private final Table app =
            table("{'PK': 'a', 'SK': '1', 'n': 1}", "{'PK': 'a', 'SK': '2', 'n': 2}", "{'PK': 'b', 'SK': '1'}");
    private final Sample sample = Sample.of(modelOf(app));

    @Test
    void aTraceTellsReturnedItemsFromThoseThrownAway() {
        Outcome outcome = run("SELECT * FROM App WHERE PK = 'a' AND n = 2");
        assertThat(outcome.items()).containsExactly(app.items().get(1));
        assertThat(outcome.trace().visits())
                .containsExactly(
                        new Trace.Visit("App", item("{'PK': 'a', 'SK': '1'}"), false),
                        new Trace.Visit("App", item("{'PK': 'a', 'SK': '2'}"), true));
    }

    @Test
    void allPagesOfALongReadAreJoined() {
        List<Item> items = IntStream.range(0, 7)
                .mapToObj(i -> item("{'PK': 'a', 'SK': '%d', 'v': '%s'}".formatted(i, "x".repeat(400_000))))
                .toList();
        Sample large = Sample.of(modelOf(app.withItems(items, List.of())));
        Outcome outcome = new Runner(large, false).runAllPages(large.compile("SELECT SK FROM App WHERE PK = 'a'", ""));
        assertThat(outcome.items())
                .isEqualTo(items.stream().map(item -> item.only(List.of("SK"))).toList());
        assertThat(outcome.pages()).isEqualTo(3);
    }

    @Test
    void writesReachTheModelOnlyWhenRecorded() {
        List<ItemChange> writes = Stream.of(
                        "UPDATE App SET n = 5 WHERE PK = 'a' AND SK = '1'",
                        "DELETE FROM App WHERE PK = 'a' AND SK = '2'",
                        "DELETE FROM App WHERE PK = 'no' AND SK = 'such'",
                        "INSERT INTO App VALUE {'PK': 'c', 'SK': '1'}")
                .flatMap(statement -> run(statement).written().stream())
                .toList();
        assertThat(run("SELECT * FROM App").items()).hasSameElementsAs(app.items());
        assertThat(sample.record(writes))
                .isEqualTo(modelOf(
                        table("{'PK': 'a', 'SK': '1', 'n': 5}", "{'PK': 'b', 'SK': '1'}", "{'PK': 'c', 'SK': '1'}")));
    }

    private Outcome run(String statement) {
        return new Runner(sample, true).run(sample.compile(statement, ""));
    }
}
