package dev.keyloom.run.form;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.json;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.model.Table;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RequestFormTest {
    private static final Place PK = new Place.KeyValue("PK");
    private static final Place SK = new Place.KeyValue("SK");
    private static final Place VALUE = new Place.Placeholder(":v");
    private final Table app =
            table("{'PK': 'a', 'SK': '1', 'n': 1}", "{'PK': 'a', 'SK': '2', 'n': 2}", "{'PK': 'a', 'SK': '3', 'n': 3}");
    private final Sample sample = Sample.of(modelOf(app));

    @ParameterizedTest
    @CsvSource({
        "BEGINS_WITH, 2",
        "EQUAL, 2",
        "LESS, 1",
        "LESS_OR_EQUAL, 12",
        "GREATER, 3",
        "GREATER_OR_EQUAL, 23",
        "BETWEEN, 23"
    })
    void aQueryComparesTheSortKey(SortTest test, String found) {
        assertThat(read(Call.QUERY, on(Verb.QUERY, "2").withSortTest(test).with(Slot.UPPER_BOUND, "3")))
                .isEqualTo(found);
    }

    @Test
    void aQueryTakesAnOrderAndALimit() {
        Outcome page =
                run(Call.QUERY, on(Verb.QUERY, "").with(Slot.DESCENDING, "on").with(Slot.LIMIT, "2"));
        assertThat(page.items()).containsExactly(app.items().get(2), app.items().get(1));
        assertThat(page.next()).isNotNull();
    }

    @Test
    void aScanTakesAFilterAndAProjection() {
        assertThat(run(
                                Call.SCAN,
                                on(Verb.SCAN, "")
                                        .with(Slot.FILTER, "#n > :v")
                                        .with(VALUE, "2")
                                        .with(Slot.PROJECTION, "n"))
                        .items())
                .containsExactly(item("{'n': 3}"));
    }

    @Test
    void getItemReadsOneItemForHalfAUnit() {
        Outcome outcome = run(Call.GET_ITEM, on(Verb.GET, "2"));
        assertThat(outcome.items()).containsExactly(app.items().get(1));
        assertThat(outcome.trace().cost().rcu()).isEqualTo(0.5);
    }

    @ParameterizedTest
    @EnumSource(names = {"BATCH_GET", "TRANSACT_GET"})
    void severalGetsPassOverAMissingItem(Call call) {
        assertThat(read(call, on(Verb.GET, "3"), on(Verb.GET, "9"), on(Verb.GET, "1")))
                .isEqualTo("31");
    }

    @Test
    void putItemAddsAnItem() {
        assertThat(numbersAfter(Call.PUT_ITEM, put())).isEqualTo("1234");
    }

    @Test
    void updateItemChangesAnItem() {
        assertThat(numbersAfter(Call.UPDATE_ITEM, update())).isEqualTo("173");
    }

    @Test
    void deleteItemRemovesAnItem() {
        assertThat(numbersAfter(Call.DELETE_ITEM, on(Verb.DELETE, "1"))).isEqualTo("23");
    }

    @Test
    void aBatchIgnoresAConditionLeftFromAnotherCall() {
        assertThat(numbersAfter(Call.BATCH_WRITE, put(), on(Verb.DELETE, "1").with(Slot.CONDITION, "n = :unset")))
                .isEqualTo("234");
    }

    @Test
    void aTransactionWritesAllOrNothing() {
        Action check = on(Verb.CHECK, "3").with(Slot.CONDITION, "n = :v");
        assertThat(numbersAfter(Call.TRANSACT_WRITE, put(), update(), on(Verb.DELETE, "1"), check.with(VALUE, "3")))
                .isEqualTo("734");
        assertThatThrownBy(() -> run(Call.TRANSACT_WRITE, put(), check.with(VALUE, "0")))
                .isInstanceOf(TransactionCanceledException.class);
    }

    @Test
    void aRefusalIsBlamedOnItsField() {
        Action query = on(Verb.QUERY, "");
        assertThat(blamed(Call.QUERY, query.with(PK, "")).place()).isEqualTo(PK);
        assertThat(blamed(Call.QUERY, query.with(Slot.LIMIT, "0")).place()).isEqualTo(Slot.LIMIT);
        assertThat(blamed(Call.QUERY, query.with(Slot.FILTER, "n >")).place()).isEqualTo(Slot.FILTER);
        assertThat(blamed(Call.QUERY, query.with(Slot.FILTER, "n > :v")).place())
                .isEqualTo(VALUE);
        assertThat(blamed(Call.QUERY, query.withSortTest(SortTest.BETWEEN).with(Slot.UPPER_BOUND, "2"))
                        .place())
                .isEqualTo(SK);
        assertThat(blamed(Call.TRANSACT_WRITE, put(), on(Verb.CHECK, "1").with(Slot.CONDITION, " ")))
                .extracting(FieldException::action, FieldException::place)
                .containsExactly(1, Slot.CONDITION);
    }

    @Test
    void anotherCallKeepsWhatFitsIt() {
        Action onIndex = on(Verb.QUERY, "1").withSource(new Source("App", "GSI1"));
        assertThat(new RequestForm(Call.QUERY, List.of(onIndex))
                        .withCall(Call.GET_ITEM)
                        .actions())
                .containsExactly(on(Verb.GET, "1"));
    }

    private static Action on(Verb verb, String sortKey) {
        return new Action(verb, Source.of("App"), SortTest.BEGINS_WITH, Map.of(PK, "a", SK, sortKey));
    }

    private static Action put() {
        return on(Verb.PUT, "").with(Slot.ITEM, json("{'PK': 'a', 'SK': '4', 'n': 4}"));
    }

    private static Action update() {
        return on(Verb.UPDATE, "2").with(Slot.UPDATE, "SET n = n + :v").with(VALUE, "5");
    }

    private Outcome run(Call call, Action... actions) {
        return new Runner(sample, true).run(new RequestForm(call, List.of(actions)).toOperation(sample));
    }

    private String read(Call call, Action... actions) {
        return numbersOf(run(call, actions).items());
    }

    private String numbersAfter(Call call, Action... actions) {
        return numbersOf(
                sample.record(run(call, actions).written()).tables().getFirst().items());
    }

    private FieldException blamed(Call call, Action... actions) {
        return catchThrowableOfType(FieldException.class, () -> run(call, actions));
    }

    private static String numbersOf(List<Item> items) {
        return items.stream().map(item -> ValueText.of(item.get("n"))).collect(joining());
    }
}
