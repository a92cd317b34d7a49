package dev.keyloom.cli;

import static dev.keyloom.cli.PhotoApplication.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.ShardIteratorType;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** The AWS SDK for Java against {@code keyloom serve sample:instagram}. */
class OfficialClientTest {
    private static final String PHOTO = "01MB0000000000000000000000";

    @AutoClose
    private final Server server = new Server("sample:instagram");

    @AutoClose
    private final DynamoDbClient client = server.client(DynamoDbClient.builder());

    private final PhotoApplication application = new PhotoApplication(client);

    OfficialClientTest() throws IOException {}

    @Test
    void usersAreUniqueAndFollowEachOther() {
        application.createUser("eve");
        assertThatThrownBy(() -> application.createUser("eve")).isInstanceOf(ConditionalCheckFailedException.class);

        application.follow("ana", "eve");
        application.follow("bo", "eve");

        assertThat(application.followers("ana")).containsExactlyInAnyOrder("bo", "cy", "dee", "eve");
        assertThat(application.followedBy("eve")).containsExactlyInAnyOrder("ana", "bo");
        assertThat(application.user("ana").get("followerCount").n()).isEqualTo("4");
        assertThat(application.user("eve").get("followingCount").n()).isEqualTo("2");
    }

    @Test
    void theServiceRefusesWhatTheApplicationDoesNotGuardAgainst() {
        assertThatThrownBy(() -> application.follow("ana", "ana"))
                .isInstanceOf(DynamoDbException.class)
                .hasMessageStartingWith("Transaction request cannot include multiple operations on one item");
        assertThatThrownBy(() -> application.followers("dee"))
                .isInstanceOf(DynamoDbException.class)
                .hasMessageContaining("Member must have length greater than or equal to 1");
    }

    @Test
    void likesAndCommentsAreCountedAndListedNewestFirst() {
        application.createPhoto("dee", PHOTO);
        application.like("dee", PHOTO, "cy", "1");
        application.like("dee", PHOTO, "ana", "2");
        application.like("dee", PHOTO, "bo", "3");
        List.of("1", "2", "3", "4").forEach(id -> application.comment("dee", PHOTO, "bo", id, "Comment " + id));

        assertThat(reasonsOf(() -> application.like("dee", PHOTO, "cy", "4")))
                .containsExactly("ConditionalCheckFailed", "None");
        assertThat(reasonsOf(() -> application.like("ana", PHOTO, "dee", "5")))
                .containsExactly("None", "ConditionalCheckFailed");
        assertThat(application.likers(PHOTO)).containsExactly("bo", "ana", "cy");
        assertThat(application.comments(PHOTO)).containsExactly("Comment 4", "Comment 3", "Comment 2", "Comment 1");
        assertThat(application.photo("dee", PHOTO).get("likesCount").n()).isEqualTo("3");
        assertThat(application.photo("dee", PHOTO).get("commentCount").n()).isEqualTo("4");
    }

    @Test
    void waitersSeeATableGoAndCome() {
        assertThat(client.scanPaginator(scan -> scan.tableName(TABLE).limit(5)).items())
                .hasSize(28);
        client.deleteTable(table -> table.tableName(TABLE));
        client.waiter().waitUntilTableNotExists(table -> table.tableName(TABLE));

        client.createTable(table -> table.tableName(TABLE)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(Stream.of("PK", "SK", "GSI1PK", "GSI1SK")
                        .map(name -> AttributeDefinition.builder()
                                .attributeName(name)
                                .attributeType("S")
                                .build())
                        .toList())
                .keySchema(key("PK", "SK"))
                .globalSecondaryIndexes(GlobalSecondaryIndex.builder()
                        .indexName("GSI1")
                        .keySchema(key("GSI1PK", "GSI1SK"))
                        .projection(all -> all.projectionType(ProjectionType.ALL))
                        .build()));

        assertThat(client.waiter()
                        .waitUntilTableExists(table -> table.tableName(TABLE))
                        .matched()
                        .response())
                .hasValueSatisfying(
                        found -> assertThat(found.table().itemCount()).isZero());
        assertThat(client.listTablesPaginator(list -> list.limit(1)).tableNames())
                .containsExactly(TABLE);
    }

    @Test
    void aStreamReaderHearsEachWriteOnceAndInOrder() {
        String stream = client.updateTable(table -> table.tableName(TABLE)
                        .streamSpecification(
                                on -> on.streamEnabled(true).streamViewType(StreamViewType.NEW_AND_OLD_IMAGES)))
                .tableDescription()
                .latestStreamArn();
        application.createPhoto("dee", PHOTO);
        application.like("dee", PHOTO, "cy", "1");
        reasonsOf(() -> application.like("dee", PHOTO, "cy", "2"));

        var heard = new ArrayList<String>();
        try (DynamoDbStreamsClient streams = server.client(DynamoDbStreamsClient.builder())) {
            String shard = streams.describeStream(describe -> describe.streamArn(stream))
                    .streamDescription()
                    .shards()
                    .getFirst()
                    .shardId();
            String position = streams.getShardIterator(start ->
                            start.streamArn(stream).shardId(shard).shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                    .shardIterator();
            for (int poll = 0; poll < 5; poll++) {
                String from = position;
                var page = streams.getRecords(read -> read.shardIterator(from).limit(1));
                page.records()
                        .forEach(change -> heard.add(change.eventName() + " "
                                + change.dynamodb().keys().get("SK").s()));
                position = page.nextShardIterator();
            }
        }

        assertThat(heard).containsExactly("INSERT PHOTO#" + PHOTO, "INSERT LIKE#cy", "MODIFY PHOTO#" + PHOTO);
    }

    private static List<String> reasonsOf(Runnable transaction) {
        return catchThrowableOfType(TransactionCanceledException.class, transaction::run).cancellationReasons().stream()
                .map(CancellationReason::code)
                .toList();
    }

    private static List<KeySchemaElement> key(String partition, String sort) {
        return List.of(
                KeySchemaElement.builder()
                        .attributeName(partition)
                        .keyType(KeyType.HASH)
                        .build(),
                KeySchemaElement.builder()
                        .attributeName(sort)
                        .keyType(KeyType.RANGE)
                        .build());
    }
}
