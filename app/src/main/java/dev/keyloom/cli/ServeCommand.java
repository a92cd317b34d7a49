package dev.keyloom.cli;

import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.ServedRequest;
import dev.keyloom.store.wire.DynamoEndpoint;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description =
                "Serves the DynamoDB protocol on 127.0.0.1 until it is stopped: with a model's tables and sample, or with none.",
        footer = "  keyloom serve sample:instagram --port 8000 --sandbox instagram.sandbox")
final class ServeCommand extends Subcommand {
    private static final int HIGHEST_PORT = 65_535;

    @Parameters(paramLabel = "MODEL", arity = "0..1", description = Keyloom.MODEL_HELP)
    private @Nullable String model;

    @Option(names = "--port", paramLabel = "N", description = "8000 unless given. With 0, any free one.")
    private int port = 8000;

    @Option(names = "--log", description = "Print a line for each request on stderr.")
    private boolean log;

    @Mixin
    private SandboxOption sandbox = new SandboxOption();

    @Override
    int execute() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw badUsage("--port must be from 0 to " + HIGHEST_PORT);
        }
        var stop = new CountDownLatch(1);
        var stopped = new CompletableFuture<Boolean>();
        Optional<Sample> sample = Optional.ofNullable(model).map(this::load);
        try (Sandbox data = sandbox.file()
                        .map(file -> Sandbox.open(file, clock()))
                        .orElseGet(() -> Sandbox.inMemory(clock()));
                DynamoEndpoint endpoint = listen(data, sample)) {
            // Ctrl+C and a plain kill leave the sandbox closed, as one file.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stop.countDown();
                stopped.join();
            }));
            out().println("listening on " + endpoint.uri());
            out().flush();
            stop.await();
        } catch (InterruptedException _) {
            // Whoever runs the command in a thread of their own stops it so.
        } finally {
            stopped.complete(true);
        }
        return 0;
    }

    private DynamoEndpoint listen(Sandbox data, Optional<Sample> sample) {
        sample.ifPresent(loaded -> prepare(data, loaded));
        try {
            return DynamoEndpoint.start(data.engine(), port, exchange -> {
                if (log) {
                    err().println(Terminal.printable(ServedRequest.of(exchange).line()));
                }
            });
        } catch (UncheckedIOException taken) {
            throw badUsage(taken.getMessage() + ". Choose another --port");
        }
    }
}
