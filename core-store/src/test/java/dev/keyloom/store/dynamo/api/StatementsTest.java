package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Service.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StatementsTest {
    private final Service service = new Service();

    @BeforeEach
    void insertThreeItems() {
        IntStream.rangeClosed(1, 3)
                .forEach(sk -> service.ok(
                        "ExecuteStatement",
                        "{Statement: 'INSERT INTO Things VALUE {`pk`: `a`, `sk`: %d, `n`: 0}'}".formatted(sk)));
    }

    @Test
    void aNextTokenGoesOnOnlyWithItsOwnStatement() {
        String select =
                "{Statement: 'SELECT sk FROM Things WHERE pk = ?', Parameters: [{S: '%s'}], Limit: 2, NextToken: %s}";
        JsonNode token =
                service.ok("ExecuteStatement", select.formatted("a", "null")).get("NextToken");
        assertThat(service.ok("ExecuteStatement", select.formatted("a", token)))
                .isEqualTo(json("{Items: [{sk: {N: '3'}}]}"));
        assertThat(service.refusal("ExecuteStatement", select.formatted("b", token)))
                .contains("NextToken does not match request");
    }

    @Test
    void eachStatementOfABatchSucceedsOrFailsAlone() {
        JsonNode responses = service.ok("BatchExecuteStatement", """
                {Statements: [{Statement: 'FROM Things WHERE pk = `a` AND sk = 1 SET n = 5 RETURNING MODIFIED NEW *'},
                              {Statement: 'INSERT INTO Things VALUE {`pk`: `a`, `sk`: 2}'},
                              {Statement: 'UPDATE Things SET n = 1 WHERE pk = `a` AND sk = 9'},
                              {Statement: 'DELETE FROM Nope WHERE pk = `a`'},
                              {Statement: 'SELECT * FROM Things WHERE pk = `a`'}]}""").get("Responses");
        assertThat(responses.get(0)).isEqualTo(json("{THINGS, Item: {n: {N: '5'}}}"));
        assertThat(responses
                        .valueStream()
                        .skip(1)
                        .map(each -> each.at("/Error/Code").asString()))
                .containsExactly("DuplicateItem", "ConditionalCheckFailed", "ResourceNotFound", "ValidationError");
    }

    @ParameterizedTest
    @CsvSource({"0, None, 1", "7, ConditionalCheckFailed, 0"})
    void aTransactionIsAppliedOnlyIfItsCheckHolds(int expected, String reason, String afterwards) {
        JsonNode reply = service.call("ExecuteTransaction", """
                {TransactStatements: [{Statement: 'UPDATE Things SET n = n + 1 WHERE pk = `a` AND sk = 1'},
                                      {Statement: 'EXISTS(SELECT * FROM Things WHERE pk = `a` AND sk = 2 AND n = %d)'}]}""".formatted(expected));
        assertThat(reply.at("/CancellationReasons/1/Code").asString("None")).isEqualTo(reason);
        assertThat(service.item(1).at("/n/N").asString()).isEqualTo(afterwards);
    }

    @Test
    void aTransactionOfReadsAnswersEachInOrderAtTwiceTheStrongCost() {
        assertThat(service.ok("ExecuteTransaction", """
                {ReturnConsumedCapacity: 'TOTAL', TransactStatements: [
                    {Statement: 'SELECT sk FROM Things WHERE pk = `a` AND sk = 3'}, {Statement: 'SELECT * FROM Things WHERE pk = `a` AND sk = 1 AND n = 1'}]}"""))
                .isEqualTo(
                        json(
                                "{Responses: [{Item: {sk: {N: '3'}}}, {}], ConsumedCapacity: [{THINGS, CapacityUnits: 4.0, ReadCapacityUnits: 4.0}]}"));
    }
}
