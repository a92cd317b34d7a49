package dev.keyloom.store.cosmos;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.error.Status;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryPage;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.request.Response;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An engine with a clock that a test moves, spoken to in JSON with single quotes. */
final class Shop {
    static final String NAME = "things";
    static final Container THINGS = Container.of(NAME, "/pk");

    private Instant now = Instant.parse("2027-01-01T00:00:00Z");
    final Cosmos engine = Cosmos.inMemory(() -> now);

    Shop(Container container, String... documents) {
        engine.createContainer(container);
        Stream.of(documents).forEach(this::create);
    }

    static JsonValue value(String json) {
        return JsonCodec.parse(json.replace('\'', '"'));
    }

    static JsonObject document(String json) {
        return (JsonObject) value(json);
    }

    static DocumentKey key(String partition, String id) {
        return new DocumentKey(PartitionKey.of(partition), id);
    }

    static Status statusOf(Runnable request) {
        return catchThrowableOfType(CosmosException.class, request::run).status();
    }

    void pass(long seconds) {
        now = now.plusSeconds(seconds);
    }

    Response create(String json) {
        return execute(new DocumentOperation.Create(document(json)));
    }

    Response execute(DocumentOperation operation) {
        return engine.execute(NAME, operation);
    }

    JsonObject body(String partition, String id) {
        return engine.read(NAME, key(partition, id)).document().body();
    }

    QueryPage page(String sql) {
        return engine.query(new QueryRequest(NAME, sql));
    }

    /** From every page. */
    List<JsonValue> all(QueryRequest request) {
        var results = new ArrayList<JsonValue>();
        String continuation = null;
        do {
            QueryPage page = engine.query(request.after(continuation));
            results.addAll(page.results());
            continuation = page.continuation();
        } while (continuation != null);
        return results;
    }
}
