package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Service.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TableLifeTest {
    private final Service service = new Service();

    @Test
    void aNewIndexWithAMultiAttributeKeyIsFilledAndSortsByEachPartsType() {
        List.of("KEY1, r: {S: 'x'}, n: {N: '10'}", "KEY2, r: {S: 'x'}, n: {N: '9'}", "KEY3, r: {S: 'x'}")
                .forEach(item -> service.ok("PutItem", "{THINGS, Item: {" + item + "}}"));
        JsonNode reply = service.ok("UpdateTable", """
                {THINGS, AttributeDefinitions: [{AttributeName: 'pk', AttributeType: 'S'}, {AttributeName: 'r', AttributeType: 'S'},
                                                {AttributeName: 'n', AttributeType: 'N'}, {AttributeName: 'sk', AttributeType: 'N'}],
                 GlobalSecondaryIndexUpdates: [{Create: {IndexName: 'Multi', Projection: {ProjectionType: 'KEYS_ONLY'}, KeySchema: [
                     {AttributeName: 'pk', KeyType: 'HASH'}, {AttributeName: 'r', KeyType: 'HASH'},
                     {AttributeName: 'n', KeyType: 'RANGE'}, {AttributeName: 'sk', KeyType: 'RANGE'}]}}]}""");
        assertThat(reply.at("/TableDescription/GlobalSecondaryIndexes/1/IndexStatus")
                        .asString())
                .isEqualTo("CREATING");
        JsonNode described = service.ok("DescribeTable", "{THINGS}").at("/Table/GlobalSecondaryIndexes/1");
        assertThat(List.of(
                        described.get("IndexStatus").asString(),
                        described.get("ItemCount").asString()))
                .containsExactly("ACTIVE", "2");
        assertThat(service.ok("Query", """
                {THINGS, IndexName: 'Multi', KeyConditionExpression: 'r = :r AND pk = :a', ProjectionExpression: 'n',
                 ExpressionAttributeValues: {':r': {S: 'x'}, ':a': {S: 'a'}}}""").get("Items")).isEqualTo(json("[{n: {N: '9'}}, {n: {N: '10'}}]"));
    }

    @Test
    void aProtectedTableCannotBeDeletedAndIsKnownByItsArn() {
        String arn = service.ok("UpdateTable", "{THINGS, DeletionProtectionEnabled: true}")
                .at("/TableDescription/TableArn")
                .asString();
        assertThat(service.refusal("DeleteTable", "{THINGS}")).contains("protected against deletion");
        service.ok(
                "TagResource",
                "{ResourceArn: '%s', Tags: [{Key: 'a', Value: '1'}, {Key: 'b', Value: '2'}]}".formatted(arn));
        service.ok("UntagResource", "{ResourceArn: '%s', TagKeys: ['a']}".formatted(arn));
        assertThat(service.ok("ListTagsOfResource", "{ResourceArn: '%s'}".formatted(arn)))
                .isEqualTo(json("{Tags: [{Key: 'b', Value: '2'}]}"));
        service.ok("UpdateTable", "{TableName: '%s', DeletionProtectionEnabled: false}".formatted(arn));
        service.ok("DeleteTable", "{THINGS}");
        assertThat(service.ok("ListTables", "{}")).isEqualTo(json("{TableNames: []}"));
    }

    @Test
    void aStreamHasEachChangeOnceAndClosesWhenItIsDisabled() {
        service.ok("PutItem", "{THINGS, Item: {KEY9}}");
        String iterator = enableStream();
        List.of("KEY1", "KEY1", "KEY1, n: {N: '1'}")
                .forEach(item -> service.ok("PutItem", "{THINGS, Item: {" + item + "}}"));
        service.ok("DeleteItem", "{THINGS, Key: {KEY1}}");
        service.ok("UpdateTable", "{THINGS, StreamSpecification: {StreamEnabled: false}}");
        service.ok("PutItem", "{THINGS, Item: {KEY2}}");

        JsonNode page = service.ok("GetRecords", "{ShardIterator: '%s'}".formatted(iterator));
        assertThat(page.findValuesAsString("eventName")).containsExactly("INSERT", "MODIFY", "REMOVE");
        assertThat(page.at("/Records/1/dynamodb/OldImage")).isEqualTo(json("{KEY1}"));
        assertThat(page.findValuesAsString("SequenceNumber"))
                .isSorted()
                .allMatch(number -> number.matches("\\d{21,40}"));
        assertThat(page.has("NextShardIterator")).isFalse();
    }

    @Test
    void anIteratorLastsFifteenMinutesAndARecordADay() {
        String iterator = enableStream();
        service.ok("PutItem", "{THINGS, Item: {KEY1}}");
        service.pass(Duration.ofMinutes(16));
        assertThat(service.refusal("GetRecords", "{ShardIterator: '%s'}".formatted(iterator)))
                .startsWith("ExpiredIteratorException");
        service.ok("PutItem", "{THINGS, Item: {KEY2}}");
        service.pass(Duration.ofHours(24).minusMinutes(1));
        assertThat(service.ok("GetRecords", "{ShardIterator: '%s'}".formatted(oldestIterator()))
                        .findValues("Keys"))
                .containsExactly(json("{KEY2}"));
    }

    @Test
    void onlyANumberOfSecondsInTheLastFiveYearsExpiresAnItem() {
        long now = Service.START.getEpochSecond();
        List<String> times =
                List.of("N: '" + (now - 1), "N: '" + (now + 60), "S: '" + (now - 1), "N: '1000", "N: '" + (now - 1));
        IntStream.range(0, 5)
                .forEach(i -> service.ok(
                        "PutItem", "{THINGS, Item: {KEY%d, g: {S: 'x'}, ttl: {%s'}}}".formatted(i, times.get(i))));
        service.ok("UpdateTimeToLive", "{THINGS, TimeToLiveSpecification: {Enabled: true, AttributeName: 'ttl'}}");
        JsonNode rescue = service.ok(
                "UpdateItem",
                "{THINGS, Key: {KEY4}, AttributeUpdates: {ttl: {Action: 'DELETE'}}, ReturnConsumedCapacity: 'TOTAL'}");
        assertThat(rescue.at("/ConsumedCapacity/CapacityUnits").doubleValue())
                .as("the table and the global index")
                .isEqualTo(2);
        String iterator = enableStream();
        service.pass(Duration.ZERO);

        assertThat(service.ok("Scan", "{THINGS, IndexName: 'Global'}").findValues("sk"))
                .extracting(sk -> sk.get("N").asString())
                .containsExactlyInAnyOrder("1", "2", "3", "4");
        assertThat(service.ok("GetRecords", "{ShardIterator: '%s'}".formatted(iterator))
                        .findValues("userIdentity"))
                .containsExactly(json("{Type: 'Service', PrincipalId: 'dynamodb.amazonaws.com'}"));
        service.pass(Duration.ofSeconds(61));
        assertThat(service.item(1).isMissingNode()).isTrue();
    }

    private String enableStream() {
        service.ok(
                "UpdateTable",
                "{THINGS, StreamSpecification: {StreamEnabled: true, StreamViewType: 'NEW_AND_OLD_IMAGES'}}");
        return oldestIterator();
    }

    private String oldestIterator() {
        JsonNode arn = service.ok("ListStreams", "{THINGS}").at("/Streams/0/StreamArn");
        JsonNode shard =
                service.ok("DescribeStream", "{StreamArn: " + arn + "}").at("/StreamDescription/Shards/0/ShardId");
        return service.ok(
                        "GetShardIterator",
                        "{StreamArn: %s, ShardId: %s, ShardIteratorType: 'TRIM_HORIZON'}".formatted(arn, shard))
                .get("ShardIterator")
                .asString();
    }
}
