package dev.keyloom.store.dynamo.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.Dynamo;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API with a clock that a test moves, spoken to in JSON with single quotes. A backtick stands for a quote within a statement. */
final class Service {
    static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    private Instant now = START;
    final Dynamo engine = Dynamo.inMemory(() -> now);
    private final DynamoApi api = new DynamoApi(engine);

    /** With a table Things: key pk and sk, a global index on g and a local one on l. */
    Service() {
        ok("CreateTable", """
                {TableName: 'Things', BillingMode: 'PAY_PER_REQUEST',
                 AttributeDefinitions: [{AttributeName: 'pk', AttributeType: 'S'}, {AttributeName: 'sk', AttributeType: 'N'},
                                        {AttributeName: 'g', AttributeType: 'S'}, {AttributeName: 'l', AttributeType: 'S'}],
                 KeySchema: [{AttributeName: 'pk', KeyType: 'HASH'}, {AttributeName: 'sk', KeyType: 'RANGE'}],
                 GlobalSecondaryIndexes: [{IndexName: 'Global', KeySchema: [{AttributeName: 'g', KeyType: 'HASH'}], Projection: {ProjectionType: 'ALL'}}],
                 LocalSecondaryIndexes: [{IndexName: 'Local', Projection: {ProjectionType: 'KEYS_ONLY'},
                                          KeySchema: [{AttributeName: 'pk', KeyType: 'HASH'}, {AttributeName: 'l', KeyType: 'RANGE'}]}]}
                """);
    }

    /** KEY1, KEY2 and so on stand for the members of the keys a/1, a/2, and THINGS for the table's name as a member. */
    static JsonNode json(String text) {
        JsonNode node = JSON.readTree(
                text.replaceAll("KEY(\\d)", "pk: {S: 'a'}, sk: {N: '$1'}").replace("THINGS", "TableName: 'Things'"));
        return JSON.readTree(node.toString().replace('`', '\''));
    }

    void pass(Duration time) {
        now = now.plus(time);
        engine.removeExpired();
    }

    JsonNode ok(String operation, String request) {
        JsonNode reply = call(operation, request);
        assertThat(reply.has("__type")).as("%s", reply).isFalse();
        return reply;
    }

    JsonNode call(String operation, String request) {
        boolean ofStreams = operation.matches("ListStreams|DescribeStream|GetShardIterator|GetRecords");
        return JSON.readTree(api.call(
                        (ofStreams ? "DynamoDBStreams" : "DynamoDB") + "_20120810." + operation,
                        JSON.writeValueAsBytes(json(request)))
                .body());
    }

    /** The error's type without its namespace, and its message. */
    String refusal(String operation, String request) {
        JsonNode reply = call(operation, request);
        return reply.path("__type").asString().replaceFirst(".*#", "") + ": "
                + reply.path("message").asString(reply.path("Message").asString());
    }

    JsonNode item(int sk) {
        return ok("GetItem", "{THINGS, Key: {KEY" + sk + "}}").path("Item");
    }
}
