package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Service.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ItemsTest {
    private final Service service = new Service();

    @Test
    void consumedCapacityIsToldByTableAndKindOfIndex() {
        JsonNode reply = service.ok(
                "PutItem",
                "{THINGS, ReturnConsumedCapacity: 'INDEXES', Item: {KEY1, g: {S: 'x'}, l: {S: 'y'}, text: {S: '%s'}}}"
                        .formatted("x".repeat(1500)));
        assertThat(reply.get("ConsumedCapacity")).isEqualTo(json("""
                {THINGS, CapacityUnits: 5.0, Table: {CapacityUnits: 2.0},
                 GlobalSecondaryIndexes: {Global: {CapacityUnits: 2.0}}, LocalSecondaryIndexes: {Local: {CapacityUnits: 1.0}}}"""));
    }

    @ParameterizedTest(name = "{0} takes {1} bytes")
    @CsvSource({
        "0, 1",
        "15, 2",
        "1E125, 2",
        "1.5, 3",
        "-42, 3",
        "123456, 4",
        "3.14159, 5",
        "12345678901234567890123456789012345678, 20"
    })
    void aNumbersSizeDecidesWhenAWriteTakesASecondUnit(String number, int bytes) {
        // The key takes 7 bytes, and the two names 1 each.
        IntFunction<Double> unitsAt = size -> service.ok(
                        "PutItem",
                        "{THINGS, ReturnConsumedCapacity: 'TOTAL', Item: {KEY1, n: {N: '%s'}, t: {S: '%s'}}}"
                                .formatted(number, "x".repeat(size - 9 - bytes)))
                .at("/ConsumedCapacity/CapacityUnits")
                .doubleValue();
        assertThat(List.of(unitsAt.apply(1024), unitsAt.apply(1025))).containsExactly(1.0, 2.0);
    }

    @Test
    void legacyMembersUpdateTestAndFilter() {
        service.ok(
                "PutItem",
                "{THINGS, Item: {KEY1, n: {N: '1'}, tags: {SS: ['a', 'b']}, list: {L: [{N: '1'}]}, old: {S: 'x'}}, Expected: {pk: {Exists: false}}}");
        service.ok("UpdateItem", """
                {THINGS, Key: {KEY1}, ConditionalOperator: 'OR', Expected: {n: {Value: {N: '9'}}, old: {ComparisonOperator: 'NOT_NULL'}},
                 AttributeUpdates: {n: {Action: 'ADD', Value: {N: '2'}}, tags: {Action: 'DELETE', Value: {SS: ['a']}},
                                    list: {Action: 'ADD', Value: {L: [{N: '2'}]}}, old: {Action: 'DELETE'}}}""");
        assertThat(service.ok("Query", """
                {THINGS, KeyConditions: {pk: {ComparisonOperator: 'EQ', AttributeValueList: [{S: 'a'}]}}, AttributesToGet: ['n', 'tags', 'list', 'old'],
                 QueryFilter: {n: {ComparisonOperator: 'BETWEEN', AttributeValueList: [{N: '2'}, {N: '3'}]}}}""").get("Items"))
                .isEqualTo(json("[{n: {N: '3'}, tags: {SS: ['b']}, list: {L: [{N: '1'}, {N: '2'}]}}]"));
    }

    @Test
    void operandsMayStandInParentheses() {
        service.ok("PutItem", "{THINGS, Item: {KEY1, a: {N: '1'}, b: {S: 'xy'}}}");
        service.ok("UpdateItem", """
                {THINGS, Key: {KEY1}, UpdateExpression: 'SET a = ((a) + (:two))', ConditionExpression: '((size(b)) = :two) AND (a) < :two',
                 ExpressionAttributeValues: {':two': {N: '2'}}}""");
        assertThat(service.item(1).get("a")).isEqualTo(json("{N: '3'}"));
    }

    @Test
    void aFailedConditionShowsTheItemOnlyOnRequest() {
        service.ok("PutItem", "{THINGS, Item: {KEY1}}");
        String again = "{THINGS, Item: {KEY1}, ConditionExpression: 'attribute_not_exists(pk)'%s}";
        assertThat(service.call("PutItem", again.formatted("")).has("Item")).isFalse();
        assertThat(service.call("PutItem", again.formatted(", ReturnValuesOnConditionCheckFailure: 'ALL_OLD'"))
                        .get("Item"))
                .isEqualTo(json("{KEY1}"));
    }

    @Test
    void aTokenAppliesItsTransactionOnceInTenMinutes() {
        String add = """
                {ClientRequestToken: 't', ReturnConsumedCapacity: 'TOTAL',
                 TransactItems: [{Update: {THINGS, Key: {%s}, UpdateExpression: 'ADD n :n', ExpressionAttributeValues: {':n': {N: '%d'}}}}]}""";
        assertThat(service.ok("TransactWriteItems", add.formatted("KEY1", 1))
                        .at("/ConsumedCapacity/0/WriteCapacityUnits")
                        .doubleValue())
                .isEqualTo(2);
        service.pass(Duration.ofMinutes(9));
        assertThat(service.ok("TransactWriteItems", add.formatted("sk: {N: '1'}, pk: {S: 'a'}", 1))
                        .at("/ConsumedCapacity/0/ReadCapacityUnits")
                        .doubleValue())
                .isEqualTo(2);
        assertThat(service.refusal("TransactWriteItems", add.formatted("KEY1", 5)))
                .startsWith("IdempotentParameterMismatchException");
        service.pass(Duration.ofMinutes(1));
        service.ok("TransactWriteItems", add.formatted("KEY1", 5));
        assertThat(service.item(1).get("n")).isEqualTo(json("{N: '6'}"));
    }

    @Test
    void keysBeyondSixteenMegabytesComeBackReadyToSendAgain() {
        List<String> keys = IntStream.range(0, 50)
                .mapToObj("pk: {S: 'p%d'}, sk: {N: '1'}"::formatted)
                .toList();
        keys.forEach(key ->
                service.ok("PutItem", "{THINGS, Item: {%s, t: {S: '%s'}}}".formatted(key, "x".repeat(400_000))));
        JsonNode first = service.ok(
                "BatchGetItem",
                "{RequestItems: {Things: {ProjectionExpression: 'pk', Keys: [{%s}]}}}"
                        .formatted(String.join("}, {", keys)));
        JsonNode second = service.ok("BatchGetItem", "{RequestItems: " + first.get("UnprocessedKeys") + "}");
        assertThat(List.of(
                        first.at("/Responses/Things").size(),
                        second.at("/Responses/Things").size()))
                .containsExactly(41, 9);
        assertThat(second.at("/Responses/Things/8")).isEqualTo(json("{pk: {S: 'p49'}}"));
    }

    @Test
    void aLegacyUpdateThatOnlyDeletesCreatesNoItem() {
        service.ok("UpdateItem", "{THINGS, Key: {KEY9}, AttributeUpdates: {a: {Action: 'DELETE'}}}");

        assertThat(service.item(9).isMissingNode()).isTrue();
    }

    @Test
    void aFunctionRefusesOnePathAsBothOperands() {
        assertThat(service.refusal("Scan", "{THINGS, FilterExpression: 'contains(a, a)'}"))
                .contains("The first operand must be distinct", "operator: contains");
    }

    @Test
    void aStatementOverSeveralPartitionsEndsItsPageAtOneMegabyte() {
        for (String pk : List.of("a", "b", "c", "d", "e")) {
            service.ok(
                    "PutItem",
                    "{THINGS, Item: {pk: {S: '%s'}, sk: {N: '1'}, t: {S: '%s'}}}".formatted(pk, "x".repeat(390_000)));
        }
        JsonNode page = service.ok(
                "ExecuteStatement",
                "{Statement: 'SELECT pk FROM Things WHERE pk IN [`a`, `b`, `c`, `d`, `e`] AND t > `a`'}");

        assertThat(page.path("Items")).hasSize(3);
        assertThat(page.has("NextToken")).isTrue();
    }
}
