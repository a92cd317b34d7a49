package dev.keyloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosClientBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.regions.Region;

/** {@code keyloom serve} on a free port and a thread of its own. */
final class Server implements AutoCloseable {
    private final StringWriter err = new StringWriter();
    private final Host host = new Host(_ -> 0, Clock.systemUTC());
    private final Thread thread;
    private final URI uri;

    Server(Object... arguments) throws IOException {
        var lines = new PipedReader();
        var out = new PrintWriter(new PipedWriter(lines));
        List<String> command = Stream.concat(Stream.of("serve", "--port", 0), Stream.of(arguments))
                .map(String::valueOf)
                .toList();
        thread = Thread.ofPlatform().start(() -> {
            try (out) {
                Keyloom.run(command, out, new PrintWriter(err), host);
            }
        });
        String first = new BufferedReader(lines).readLine();
        assertThat(first).as(this::err).matches("listening on http://127\\.0\\.0\\.1:\\d+");
        uri = URI.create(first.substring("listening on ".length()));
    }

    <C, B extends AwsClientBuilder<B, C>> C client(B builder) {
        return builder.endpointOverride(uri)
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create("any", "any"))
                .build();
    }

    CosmosAsyncClient cosmosClient() {
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        return new CosmosClientBuilder()
                .endpoint(uri.toString())
                .key("YW55")
                .gatewayMode()
                .contentResponseOnWriteEnabled(true)
                .buildAsyncClient();
    }

    /** The body of the reply to a GET. */
    String get(String path) throws IOException {
        try (InputStream reply = uri.resolve(path).toURL().openStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        }
    }

    int port() {
        return uri.getPort();
    }

    String err() {
        return err.toString();
    }

    @Override
    public void close() {
        host.stop().countDown();
        assertThatCode(thread::join).doesNotThrowAnyException();
    }
}
