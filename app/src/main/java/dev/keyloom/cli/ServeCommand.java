package dev.keyloom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.Target;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.ServedRequest;
import dev.keyloom.run.feed.Processor;
import dev.keyloom.store.cosmos.Account;
import dev.keyloom.store.storage.StorageException;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.store.wire.Endpoint;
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
                "Serves the protocol of DynamoDB or Cosmos DB on 127.0.0.1 until it is stopped: with a model's tables and sample, or with none.",
        footer = "  keyloom serve sample:instagram --port 8000 --sandbox instagram.sandbox")
final class ServeCommand extends Subcommand {
    private static final int HIGHEST_PORT = 65_535;
    private static final int MILLIS_BETWEEN_FEED_READS = 100;

    private String lastComplaint = "";

    @Parameters(paramLabel = "MODEL", arity = "0..1", description = Keyloom.MODEL_HELP)
    private @Nullable String model;

    @Option(names = "--port", paramLabel = "N", description = "8000 unless given. With 0, any free one.")
    private int port = 8000;

    @Option(
            names = "--target",
            paramLabel = "TARGET",
            description = "dynamodb or cosmos: what to serve without a model. DynamoDB unless given.")
    private @Nullable Target target;

    @Option(
            names = "--database",
            paramLabel = "NAME",
            description = "The Cosmos DB database that has the model's containers. The model's name unless given.")
    private @Nullable String database;

    @Option(names = "--log", description = "Print a line for each request on stderr.")
    private boolean log;

    @Mixin
    private SandboxOption sandbox = new SandboxOption();

    @Override
    int execute() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw badUsage("--port must be from 0 to " + HIGHEST_PORT);
        }
        CountDownLatch stop = host().stop();
        var stopped = new CompletableFuture<Boolean>();
        Optional<Sample> sample = Optional.ofNullable(model).map(this::load);
        Target served = targetOf(sample);
        String databaseName = databaseOf(sample);
        requireStart(served, databaseName);
        try (Sandbox data = sandbox.file()
                        .map(file -> Sandbox.open(served, file, clock()))
                        .orElseGet(() -> Sandbox.inMemory(served, clock()));
                Endpoint endpoint = listen(prepared(data, sample), databaseName)) {
            // Ctrl+C and a plain kill leave the sandbox closed, as one file.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stop.countDown();
                stopped.join();
            }));
            Optional<Processor> feed =
                    sample.filter(_ -> !sandbox.pausesFeed()).map(loaded -> new Processor(data.seenBy(loaded.model())));
            if (served.hasDatabases() && sample.isPresent()) {
                err().println(Terminal.printable("keyloom: the containers are in the database " + databaseName));
                err().flush();
            }
            out().println("listening on " + endpoint.uri());
            out().flush();
            while (!stop.await(MILLIS_BETWEEN_FEED_READS, TimeUnit.MILLISECONDS)) {
                feed.ifPresent(this::keepUp);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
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

    private Target targetOf(Optional<Sample> sample) {
        Target served =
                sample.map(loaded -> loaded.model().target()).orElse(requireNonNullElse(target, Target.DYNAMODB));
        if (target != null && target != served) {
            throw badUsage("The model is for " + served.label() + ". Leave out --target");
        }
        if (database != null && !served.hasDatabases()) {
            throw badUsage("--database is for Cosmos DB");
        }
        return served;
    }

    private String databaseOf(Optional<Sample> sample) {
        return database != null
                ? database
                : sample.map(loaded -> Account.nameLike(loaded.model().name())).orElse(Account.USUAL_HOME);
    }

    /** So that no sandbox is made for a server that cannot start. */
    private void requireStart(Target served, String databaseName) {
        if (sandbox.file().isPresent()) {
            try (Sandbox empty = Sandbox.inMemory(served, clock())) {
                listen(empty, databaseName).close();
            }
        }
    }

    private Sandbox prepared(Sandbox data, Optional<Sample> sample) {
        sample.ifPresent(loaded -> prepare(data, loaded));
        return data;
    }

    private Endpoint listen(Sandbox data, String databaseName) {
        try {
            return data.serve(port, databaseName, exchange -> {
                if (log) {
                    err().println(Terminal.printable(ServedRequest.of(exchange).line()));
                }
            });
        } catch (UncheckedIOException taken) {
            throw badUsage(taken.getMessage() + ". Choose another --port");
        }
    }
}
