package dev.keyloom.cli;

import dev.keyloom.model.Target;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.ServedRequest;
import dev.keyloom.run.feed.Processor;
import dev.keyloom.store.storage.StorageException;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.store.wire.DynamoEndpoint;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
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
    private static final int MILLIS_BETWEEN_FEED_READS = 100;

    private String lastComplaint = "";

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
        if (sample.filter(loaded -> !loaded.model().target().canBeServed()).isPresent()) {
            throw badUsage("Only a DynamoDB model can be served");
        }
        requireFreePort();
        try (Sandbox data = sandbox.file()
                        .map(file -> Sandbox.open(Target.DYNAMODB, file, clock()))
                        .orElseGet(() -> Sandbox.inMemory(Target.DYNAMODB, clock()));
                DynamoEndpoint endpoint = listen(data, sample)) {
            // Ctrl+C and a plain kill leave the sandbox closed, as one file.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stop.countDown();
                stopped.join();
            }));
            Optional<Processor> feed =
                    sample.filter(_ -> !sandbox.pausesFeed()).map(loaded -> new Processor(data.seenBy(loaded.model())));
            out().println("listening on " + endpoint.uri());
            out().flush();
            while (!stop.await(MILLIS_BETWEEN_FEED_READS, TimeUnit.MILLISECONDS)) {
                feed.ifPresent(this::keepUp);
            }
        } catch (InterruptedException _) {
            // Whoever runs the command in a thread of their own stops it so.
        } finally {
            stopped.complete(true);
        }
        return 0;
    }

    /** A client may delete a table that a handler needs, which must not end the server. */
    private void keepUp(Processor feed) {
        try {
            feed.drain(_ -> {});
        } catch (DesignException | RefusedException | StorageException fault) {
            if (!fault.toString().equals(lastComplaint)) {
                lastComplaint = fault.toString();
                err().println(Terminal.printable("keyloom: the feed has stopped: " + fault.getMessage()));
            }
        }
    }

    /** So that no sandbox is made for a server that cannot start. */
    private void requireFreePort() {
        try (Sandbox empty = Sandbox.inMemory(Target.DYNAMODB, clock())) {
            if (port != 0 && sandbox.file().isPresent()) {
                listen(empty, Optional.empty()).close();
            }
        }
    }

    private DynamoEndpoint listen(Sandbox data, Optional<Sample> sample) {
        sample.ifPresent(loaded -> prepare(data, loaded));
        try {
            return data.serve(port, exchange -> {
                if (log) {
                    err().println(Terminal.printable(ServedRequest.of(exchange).line()));
                }
            });
        } catch (UncheckedIOException taken) {
            throw badUsage(taken.getMessage() + ". Choose another --port");
        }
    }
}
