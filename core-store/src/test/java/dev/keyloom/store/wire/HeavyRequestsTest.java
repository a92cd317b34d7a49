package dev.keyloom.store.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.Programs;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An endpoint with a 512 MB heap, in a process that ends at the first lack of memory. */
@Tag("slow")
class HeavyRequestsTest {
    private static final int CLIENTS = 24;

    static void main() throws IOException {
        try (var endpoint = DynamoEndpoint.start()) {
            System.out.println(endpoint.uri().getPort());
            System.in.readAllBytes();
        }
    }

    @Test
    void manyAtOnceAreEachRefusedWhileOtherClientsGoOn() throws Exception {
        Process server = Programs.start(HeavyRequestsTest.class, "512m");
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            int port = Integer.parseInt(server.inputReader(UTF_8).readLine());
            List<String> bodies = Stream.of(
                            "{\"S\":\"" + "x".repeat(16_000_000) + "\"}",
                            "{\"L\":[" + "{\"S\":\"a\"},".repeat(490_000) + "{\"S\":\"a\"}]}",
                            "{\"L\":[" + "{\"M\":{}},".repeat(1_700_000) + "{}]}",
                            "[".repeat(16_000_000))
                    .map(value -> "{\"TableName\":\"abc\",\"Item\":{\"a\":" + value + "}}")
                    .toList();
            List<CompletableFuture<String>> replies = IntStream.range(0, CLIENTS)
                    .mapToObj(client -> CompletableFuture.supplyAsync(
                            () -> RawClient.call(port, "PutItem", bodies.get(client % bodies.size())), threads))
                    .toList();
            do {
                assertThat(RawClient.call(port, "ListTables", "{}")).startsWith("HTTP/1.1 200");
            } while (!replies.stream().allMatch(CompletableFuture::isDone));
            replies.forEach(
                    reply -> assertThat(reply.join()).containsAnyOf("#ValidationException", "#ThrottlingException"));
            bodies.forEach(
                    body -> assertThat(RawClient.call(port, "PutItem", body)).contains("#ValidationException"));
        } finally {
            server.destroyForcibly().waitFor();
        }
    }
}
