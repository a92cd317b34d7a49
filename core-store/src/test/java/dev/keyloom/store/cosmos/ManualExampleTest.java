package dev.keyloom.store.cosmos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryPage;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;

/** The example of the manual's page on Cosmos DB. */
class ManualExampleTest {
    @Test
    void aDocumentIsCreatedAndSummed() {
        try (Cosmos engine = Cosmos.inMemory(InstantSource.system())) {
            engine.createContainer(Container.of("orders", "/customerId"));
            var order = (JsonObject) JsonCodec.parse("{\"id\": \"1\", \"customerId\": \"ada\", \"total\": 42}");
            engine.execute("orders", new DocumentOperation.Create(order));

            QueryPage page = engine.query(new QueryRequest("orders", "SELECT VALUE SUM(c.total) FROM c"));

            assertThat(page.results()).containsExactly(JsonValue.of(42));
        }
    }
}
