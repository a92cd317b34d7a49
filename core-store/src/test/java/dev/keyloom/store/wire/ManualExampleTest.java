package dev.keyloom.store.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The example in docs/engine.md. */
class ManualExampleTest {
    @AutoClose
    final DynamoEndpoint endpoint = DynamoEndpoint.start();

    @AutoClose
    final DynamoDbClient client = DynamoDbClient.builder()
            .endpointOverride(endpoint.uri())
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create("any", "any"))
            .build();

    @Test
    void theOfficialClientSeesWhatTheEngineHolds() {
        endpoint.engine().createTable(new TableSchema("Orders", KeySchema.of(KeyAttribute.string("id"))));
        assertThat(client.listTables().tableNames()).containsExactly("Orders");
    }
}
