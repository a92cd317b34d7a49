package dev.keyloom.run.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.check.Enforcement;
import dev.keyloom.check.Review;
import dev.keyloom.model.Model;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.model.pattern.StepKind;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.Failure;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads of several kinds, conditional upserts and copies, on customers whose orders and lines share a collection. */
class OrdersTest {
    private static final Model MODEL = ModelText.read("""
            {"keyloom": 1, "name": "Orders", "target": "dynamodb",
             "tables": [{"name": "App", "partitionKey": ["PK"], "sortKey": ["SK"]}],
             "entities": [
               {"name": "Customer", "attributes": {"id": "number", "name": "string", "nick": "string"},
                "keys": {"PK": "C#{id}", "SK": "C"}, "items": [{"id": 7, "name": "Ann", "nick": "annie"}]},
               {"name": "Order", "attributes": {"id": {"references": "Customer"}, "o": "string", "name": {"copies": "id.name"}},
                "keys": {"PK": "C#{id}", "SK": "O#{o}"},
                "items": [{"id": 7, "o": "1", "name": "Ann"}, {"id": 7, "o": "2", "name": "Ann"}]},
               {"name": "Line", "attributes": {"id": "number", "o": "string", "n": "string", "v": "number"},
                "constraints": [{"holds": "v >= 0"}], "keys": {"PK": "C#{id}", "SK": "O#{o}#L#{n}"},
                "items": [{"id": 7, "o": "1", "n": "a", "v": 5}, {"id": 7, "o": "1", "n": "b", "v": 5}, {"id": 7, "o": "2", "n": "a", "v": 5}]}]}
            """);

    private final Bench bench = new Bench(MODEL);

    @Test
    void aQueryOfSeveralKindsReachesEveryValueOfAList() {
        PatternRun run = bench.run(
                Bench.stepping("{\"query\": [\"Order\", \"Line\"], \"where\": \"o in ('1', '2')\"}"), "{'id': 7}");
        assertThat(Bench.column(run, "SK")).containsExactly("O#1", "O#1#L#a", "O#1#L#b", "O#2", "O#2#L#a");
    }

    @Test
    void thePagesOfSeveralKindsHoldEachItemOnce() {
        Program program = bench.compile(Bench.intending("read Order, Line where id = 7 limit 1"));
        var keys = new ArrayList<String>();
        Optional<Item> after = Optional.empty();
        do {
            PatternRun page = bench.run(program, Item.EMPTY, after);
            keys.addAll(Bench.column(page, "SK"));
            after = page.next();
        } while (after.isPresent());
        assertThat(keys).containsExactlyInAnyOrder("O#1", "O#1#L#a", "O#1#L#b", "O#2", "O#2#L#a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert Line where v < :v", "upsert Line where v < :v set v"})
    void anUpsertAsksItsConditionOnlyOfAnItemThatExists(String sentence) {
        AccessPattern upsert = Bench.intending(sentence);
        assertThat(bench.run(upsert, "{'id': 7, 'o': '1', 'n': 'a', 'v': 1}").failure())
                .map(Failure::kind)
                .hasValue("ConditionalCheckFailed");
        assertThat(Bench.column(bench.run(upsert, "{'id': 7, 'o': '1', 'n': 'a', 'v': 6}"), "v"))
                .containsExactly("6");
        assertThat(Bench.column(bench.run(upsert, "{'id': 7, 'o': '1', 'n': 'new', 'v': 1}"), "v"))
                .containsExactly("1");
    }

    @Test
    void alternativesOnAKeyAreReadAsAList() {
        PatternRun run = bench.run(Bench.intending("read Order where id = 7 and (o = '2' or o = '3')"), "{}");
        assertThat(Bench.column(run, "SK")).containsExactly("O#2");
        assertThat(run.trace().read()).isEqualTo(1);
    }

    @Test
    void aPrefixIgnoresCaseWhereTheKeyDoes() {
        Model lowered =
                MODEL.withEntity("Customer", old -> old.withKeys(Map.of("PK", "C#{id}", "SK", "C#{name:lower}")));
        PatternRun run =
                new Bench(lowered).run(Bench.intending("read Customer where id = 7 and begins_with(name, 'aN')"), "{}");
        assertThat(Bench.column(run, "name")).containsExactly("Ann");
    }

    @Test
    void aTransactionThatBecomesAPutKeepsItsOtherActions() {
        Request update = Request.to(Request.Kind.UPDATE, "Customer");
        Step both = RequestGroup.transaction(List.of(Request.to(Request.Kind.PUT, "Order"), update));
        assertThat(StepKind.PUT.from(both, "Line")).containsExactly(Request.to(Request.Kind.PUT, "Order"), update);
    }

    @Test
    void aCopiedAttributeIsNotSetFromOneThatTheChildrenLack() {
        assertThat(bench.compile(Bench.intending("update Customer set name = nick"))
                        .obstacles())
                .singleElement()
                .satisfies(obstacle -> assertThat(obstacle.reason()).contains("its new value must be given"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update Line add v = -:taken                  | false
            update Line where v >= :taken add v = -:taken | true
            """)
    void aConstraintIsEnforcedOnlyIfNoUpdateGoesAroundIt(String sentence, boolean enforced) {
        Review review = Review.of(Sample.of(MODEL.withPatterns(List.of(Bench.intending(sentence)))));
        Mapping line = review.sample().mappings().require("Line");
        assertThat(Enforcement.of(line.entity().constraints().getFirst(), line, review)
                        .enforced())
                .isEqualTo(enforced);
    }

    @Test
    void valuesFollowTheTypeThatAReferenceTakes() {
        Model referencing = EntityEdits.changeWithItems(
                MODEL, "Line", "id", id -> id.withReferences("Customer").withDeclaredType(Optional.empty()));
        assertThat(referencing.entity("Line").orElseThrow().items())
                .extracting(item -> item.get("id"))
                .containsOnly(Value.of(7));

        Model textual = EntityEdits.changeWithItems(
                MODEL, "Customer", "id", id -> id.withDeclaredType(Optional.of(AttributeType.STRING)));
        assertThat(textual.entity("Order").orElseThrow().items())
                .extracting(item -> item.get("id"))
                .containsOnly(Value.of("7"));
    }
}
