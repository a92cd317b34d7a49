package dev.keyloom.store.dynamo.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.Fixtures;
import dev.keyloom.store.dynamo.value.Item;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The wording is the service's, as published captures give it. */
class RefusalsTest {
    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Nothing            | {}                                                      | UnknownOperationException
            GetItem            | []                                                      | SerializationException
            GetItem            | {TableName: 7}                                          | SerializationException: NUMBER_VALUE cannot be converted to String
            GetItem            | {Key: {}}                                               | Value null at 'tableName' failed to satisfy constraint: Member must not be null
            GetItem            | {TableName: 'Nope', Key: {KEY1}}                        | ResourceNotFoundException: Requested resource not found
            GetItem            | {THINGS, Key: {KEY1}, AttributesToGet: ['a', 'a']}      | Duplicate value in attribute name: a
            GetItem            | {THINGS, Key: {KEY1}, ExpressionAttributeNames: {'#a': 'a'}} | ExpressionAttributeNames can only be specified when using expressions
            DescribeTable      | {}                                                      | The parameter 'TableName' is required but was not present in the request
            PutItem            | {THINGS, Item: {KEY1}, ReturnValues: 'X', ReturnConsumedCapacity: 'Y'} | 2 validation errors detected: Value 'Y' at 'returnConsumedCapacity'
            PutItem            | {THINGS, Item: {KEY1}, ReturnValues: 'ALL_NEW'}         | ReturnValues can only be ALL_OLD or NONE
            PutItem            | {THINGS, Item: {KEY1}, Expected: {a: {Exists: true}}}   | Value must be provided when Exists is true for Attribute: a
            PutItem            | {THINGS, Item: {KEY1}, Expected: {}, ConditionExpression: 'a'} | Non-expression parameters: {Expected} Expression parameters: {ConditionExpression}
            PutItem            | {THINGS, Item: {KEY1}, ConditionExpression: 'a = :a', ExpressionAttributeValues: {a: {S: ''}}} | contains invalid key: Syntax error; key: "a"
            UpdateItem         | {THINGS, Key: {KEY1}, UpdateExpression: 'SET a = ((b))'} | The expression has redundant parentheses
            Query              | {THINGS}                                                | Either the KeyConditions or KeyConditionExpression parameter must be specified
            Query              | {TableName: 'Nope', KeyConditionExpression: 'a <> b'}   | Invalid operator used in KeyConditionExpression: <>
            Query              | {THINGS, KeyConditions: {pk: {ComparisonOperator: 'NULL'}}} | Attempted conditional constraint is not an indexable operation
            Scan               | {THINGS, Limit: 0}                                      | Value '0' at 'limit' failed to satisfy constraint: Member must have value greater than or equal to 1
            Scan               | {THINGS, Segment: 0}                                    | The TotalSegments parameter is required
            Scan               | {THINGS, Select: 'ALL_PROJECTED_ATTRIBUTES'}            | can be used only when Querying using an IndexName
            Scan               | {THINGS, ScanFilter: {a: {ComparisonOperator: 'LT', AttributeValueList: [{BOOL: true}]}}} | ComparisonOperator LT is not valid for BOOL AttributeValue type
            BatchWriteItem     | {RequestItems: {Things: []}}                            | Map value must satisfy constraint: [Member must have length less than or equal to 25
            BatchWriteItem     | {RequestItems: {Things: [{PutRequest: {Item: {pk: {S: 'a'}}}}]}} | The provided key element does not match the schema
            TransactWriteItems | {TransactItems: [{}]}                                   | TransactItems can only contain one of Check, Put, Update or Delete
            ExecuteStatement   | {Statement: 'SELECT * FROM Things', NextToken: 'x'}     | Invalid NextToken
            UpdateTable        | {THINGS}                                                | At least one of ProvisionedThroughput
            UpdateTable        | {THINGS, BillingMode: 'PROVISIONED', ProvisionedThroughput: {ReadCapacityUnits: 1, WriteCapacityUnits: 1}} | ProvisionedThroughput must be specified for index: Global
            UpdateTable        | {THINGS, GlobalSecondaryIndexUpdates: [{Delete: {IndexName: 'Local'}}]} | ResourceNotFoundException
            UpdateTimeToLive   | {THINGS, TimeToLiveSpecification: {Enabled: false, AttributeName: 'a'}} | TimeToLive is already disabled
            ListTagsOfResource | {ResourceArn: 'arn:aws:dynamodb:us-east-1:999999999999:table/Nope'} | AccessDeniedException
            """)
    void aFaultyRequestIsRefusedInTheServicesWords(String operation, String request, String words) {
        assertThat(new Service().refusal(operation, request)).contains(words);
    }

    @Test
    void aCollectionWithALocalIndexStopsAtTenGigabytes() {
        var service = new Service();
        // An item states its own size, so these count as 400,000 bytes each and take almost none.
        service.engine.load(
                "Things",
                IntStream.range(10, 10 + 26_843)
                        .mapToObj(sk -> {
                            byte[] stored = Fixtures.key("a", sk).stored();
                            return Item.fromStored(
                                    ByteBuffer.wrap(stored).putInt(0, 400_000).array());
                        })
                        .toList(),
                (_, refusal) -> {
                    throw refusal;
                });
        // 26,843 of them leave 218,240 bytes of the 10 * 2^30.
        String put = "{THINGS, ReturnItemCollectionMetrics: 'SIZE', Item: {KEY%d, text: {S: '" + "x".repeat(200_000)
                + "'}}}";
        assertThat(service.ok("PutItem", put.formatted(1)).at("/ItemCollectionMetrics/SizeEstimateRangeGB"))
                .isEqualTo(Service.json("[9.0, 10.0]"));
        assertThat(service.refusal("PutItem", put.formatted(2))).startsWith("ItemCollectionSizeLimitExceededException");
    }
}
