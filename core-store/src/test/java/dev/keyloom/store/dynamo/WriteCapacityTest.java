package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Write.ConditionCheck;
import dev.keyloom.store.dynamo.request.Write.DeleteItem;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.request.Write.UpdateItem;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteCapacityTest {
    private static final Item ID = key("a", 1);

    private final Dynamo engine = engineWith(
            IndexSchema.global("Whole", KeySchema.of(KeyAttribute.string("tag"))),
            new IndexSchema(
                    "Narrow",
                    true,
                    KeySchema.of(KEY.get(0), KeyAttribute.string("tag")),
                    IndexProjection.including(List.of("n"))));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            100  | 1024 | 1
            100  | 1025 | 2
            3000 | 100  | 3
            3000 | 3000 | 3
            """)
    void aPutPaysForTheLargerImage(int before, int after, double units) {
        engine.write(new PutItem(TABLE, sized(ID, before)));

        assertThat(engine.write(new PutItem(TABLE, sized(ID, after)))
                        .trace()
                        .cost()
                        .wcu())
                .isEqualTo(units);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            enters the indexes        | false | SET tag = :a | 2 | 1
            leaves the indexes        | true  | REMOVE tag   | 2 | 1
            moves in the indexes      | true  | SET tag = :b | 4 | 2
            changes what both project | true  | SET n = :one | 2 | 1
            changes what one projects | true  | SET body = :a| 2 | 0
            changes nothing           | true  | SET tag = :a | 0 | 0
            stays out of the indexes  | false | SET n = :one | 0 | 0
            """)
    void anIndexIsChargedByWhatHappensToItsEntry(
            String event, boolean indexed, String text, double whole, double narrow) {
        engine.write(new PutItem(TABLE, sized(indexed ? ID.with("tag", Value.of("a")) : ID, 1500)));
        var update = new UpdateItem(TABLE, ID, expressions().update(text), Condition.always());

        Cost alone = engine.fork().write(update).trace().cost();
        Cost inTransaction = engine.transactWrite(List.of(update)).trace().cost();
        assertThat(unitsOf(alone)).as(event).containsExactly(2.0, whole, narrow);
        assertThat(unitsOf(inTransaction)).as(event).containsExactly(4.0, whole, narrow);
    }

    @Test
    void aDeletePaysForWhatItRemoves() {
        engine.write(new PutItem(TABLE, sized(ID.with("tag", Value.of("a")), 2500)));

        assertThat(unitsOf(engine.write(new DeleteItem(TABLE, ID)).trace().cost()))
                .containsExactly(3.0, 3.0, 1.0);
        assertThat(engine.write(new DeleteItem(TABLE, ID)).trace().cost().wcu()).isEqualTo(1);
    }

    @Test
    void aConditionIsChargedOnTheExistingItem() {
        var refused = new PutItem(TABLE, sized(ID, 9000), expressions().condition("n = :one"));
        assertThat(catchThrowableOfType(ConditionFailedException.class, () -> engine.write(refused))
                        .cost()
                        .wcu())
                .isEqualTo(1);

        engine.write(new PutItem(TABLE, sized(ID, 2500)));
        assertThat(catchThrowableOfType(ConditionFailedException.class, () -> engine.write(refused))
                        .cost()
                        .wcu())
                .isEqualTo(3);
        assertThat(engine.transactWrite(List.of(
                                new ConditionCheck(TABLE, ID, expressions().condition("n <> :one"))))
                        .trace()
                        .cost()
                        .wcu())
                .isEqualTo(6);
    }

    @Test
    void aBatchRoundsEachItem() {
        List<Write> puts = List.of(new PutItem(TABLE, sized(ID, 500)), new PutItem(TABLE, sized(key("a", 2), 3584)));

        assertThat(engine.batchWrite(puts).trace().cost().wcu()).isEqualTo(5);
    }

    private static List<Double> unitsOf(Cost cost) {
        return Stream.of(null, "Whole", "Narrow")
                .map(index -> cost.charges().stream()
                        .filter(charge -> Objects.equals(charge.index(), index))
                        .mapToDouble(Cost.Charge::wcu)
                        .sum())
                .toList();
    }
}
