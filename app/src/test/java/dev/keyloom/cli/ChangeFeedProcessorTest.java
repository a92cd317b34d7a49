package dev.keyloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.ChangeFeedProcessor;
import com.azure.cosmos.ChangeFeedProcessorBuilder;
import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosAsyncDatabase;
import com.azure.cosmos.models.ChangeFeedProcessorOptions;
import com.azure.cosmos.models.CosmosPatchOperations;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Azure SDK's change feed processor keeps the copies of a category's name, while the model's own handlers are paused. */
@Tag("slow")
@Timeout(60)
class ChangeFeedProcessorTest {
    private static final String OLD_NAME = "Accessories, Tires and Tubes";
    private static final String NEW_NAME = "Accessories, Tires & Tubes";
    private static final Duration SOON = Duration.ofMillis(100);

    private final BlockingQueue<String> handled = new LinkedBlockingQueue<>();
    private CosmosAsyncDatabase database;

    public record Group(String categoryName, int products) {}

    /** The SDK has two processors, which differ in their leases and in the form of a change. */
    enum Style {
        DOCUMENTS,
        ITEMS_WITH_METADATA
    }

    @ParameterizedTest
    @EnumSource
    void aCategoryIsRenamedInItsProductsOnce(Style style) throws Exception {
        try (var server = new Server("sample:cosmicworks", "--pause-feed", "--log");
                CosmosAsyncClient client = server.cosmosClient()) {
            database = client.getDatabase("CosmicWorks");
            database.createContainer("leases", "/id").block();
            Instant afterTheSample = secondAfter(Instant.now());
            rename("tires", NEW_NAME);
            assertThat(tiresByName()).containsExactly(new Group(OLD_NAME, 11));

            int logged = server.err().length();
            assertThat(processUntilAChange(server, style, afterTheSample)).containsExactly("tires");

            assertThat(server.err()
                            .substring(logged)
                            .lines()
                            .filter(line -> line.matches("(Query|\\w+Item)  product .*")))
                    .extracting(line -> line.substring(0, line.indexOf(' ')))
                    .containsExactlyElementsOf(
                            Stream.concat(Stream.of("Query"), Collections.nCopies(11, "ReplaceItem").stream())
                                    .toList());
            assertThat(tiresByName()).containsExactly(new Group(NEW_NAME, 11));

            // Only by its lease can a second run know that the first change is done. Taking one over, the SDK may read
            // twice.
            rename("caps", "Clothing, Hats");
            assertThat(processUntilAChange(server, style, afterTheSample)).containsOnly("caps");
        }
    }

    /** The categories that a new processor has handled by the time that it has moved its lease. */
    private List<String> processUntilAChange(Server server, Style style, Instant start) throws InterruptedException {
        // A processor that has been stopped may poll once more, unless its client is closed.
        try (CosmosAsyncClient own = server.cosmosClient()) {
            return processUntilAChange(own.getDatabase(database.getId()), style, start);
        }
    }

    private List<String> processUntilAChange(CosmosAsyncDatabase watched, Style style, Instant start)
            throws InterruptedException {
        List<String> before = checkpoints();
        ChangeFeedProcessorBuilder builder = new ChangeFeedProcessorBuilder()
                .hostName("test")
                .feedContainer(watched.getContainer("productMeta"))
                .leaseContainer(watched.getContainer("leases"))
                .options(new ChangeFeedProcessorOptions().setStartTime(start).setFeedPollDelay(SOON));
        ChangeFeedProcessor processor = (switch (style) {
                    case DOCUMENTS -> builder.handleChanges(changes -> changes.forEach(this::copyName));
                    case ITEMS_WITH_METADATA ->
                        builder.handleLatestVersionChanges(
                                changes -> changes.forEach(change -> copyName(change.getCurrent())));
                })
                .buildChangeFeedProcessor();
        processor.start().block();
        try {
            var categories = new ArrayList<>(List.of(handled.take()));
            while (checkpoints().equals(before)) {
                Thread.sleep(SOON);
            }
            handled.drainTo(categories);
            return categories;
        } finally {
            processor.stop().block();
        }
    }

    private void copyName(JsonNode category) {
        String id = category.get("id").asText();
        CosmosAsyncContainer products = database.getContainer("product");
        var shelf = new PartitionKey(id);
        products.queryItems("SELECT * FROM c", new CosmosQueryRequestOptions().setPartitionKey(shelf), ObjectNode.class)
                .concatMap(product -> products.replaceItem(
                        product.put("categoryName", category.get("name").asText()),
                        product.get("id").asText(),
                        shelf))
                .blockLast();
        handled.add(id);
    }

    private void rename(String category, String name) {
        database.getContainer("productMeta")
                .patchItem(
                        category,
                        new PartitionKey("category"),
                        CosmosPatchOperations.create().set("/name", name),
                        ObjectNode.class)
                .block();
    }

    private List<Group> tiresByName() {
        return query(
                "product",
                "SELECT c.categoryName, COUNT(1) AS products FROM c WHERE c.categoryId = 'tires' GROUP BY c.categoryName",
                Group.class);
    }

    private List<String> checkpoints() {
        return query(
                "leases", "SELECT VALUE c.ContinuationToken FROM c WHERE IS_STRING(c.ContinuationToken)", String.class);
    }

    private <T> List<T> query(String container, String sql, Class<T> type) {
        return database.getContainer(container)
                .queryItems(sql, type)
                .collectList()
                .block();
    }

    /** Waits for it, since the feed knows the time of a write only to the second. */
    private static Instant secondAfter(Instant time) throws InterruptedException {
        Instant next = time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        Thread.sleep(Duration.between(time, next).plus(SOON));
        return next;
    }
}
