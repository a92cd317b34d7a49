package dev.keyloom.ui.session;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.ServedRequest;
import dev.keyloom.store.cosmos.Account;
import dev.keyloom.store.wire.Endpoint;
import dev.keyloom.store.wire.Exchange;
import dev.keyloom.workspace.Threads;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.LongAdder;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The endpoint that serves the model's sandbox, and the requests that it has answered. */
public final class Serving {
    private static final int USUAL_PORT = 8000;
    private static final int PORTS_TRIED = 20;
    private static final int MOST_LISTED = 500;

    private final Session session;
    private final ReadOnlyObjectWrapper<Optional<URI>> address = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ObservableList<ServedRequest> requests = FXCollections.observableArrayList();
    private final ReadOnlyLongWrapper count = new ReadOnlyLongWrapper();

    /** Filled by the endpoint's threads, which must not wait for the window. */
    private final BlockingQueue<ServedRequest> arrived = new ArrayBlockingQueue<>(MOST_LISTED);

    private final LongAdder answered = new LongAdder();

    /** The model's name when the serving began, which clients go on using if it is renamed. */
    private String databaseName = "";

    /** Only the disk thread sets it. */
    private volatile @Nullable Endpoint endpoint;

    Serving(Session session) {
        this.session = session;
    }

    /** Where it listens, while it does. */
    public ReadOnlyObjectProperty<Optional<URI>> address() {
        return address.getReadOnlyProperty();
    }

    /** The database in which clients find a Cosmos DB model's containers, while they are served. */
    public Optional<String> database() {
        return address.get()
                .filter(_ -> session.model().target().hasDatabases())
                .map(_ -> databaseName);
    }

    /** What a client has to be told, while there is an address to tell it. */
    public String directions() {
        return address.get()
                .map(uri -> switch (session.model().target()) {
                    case DYNAMODB -> "Point a DynamoDB client at %s, with any region and credentials.".formatted(uri);
                    case COSMOS -> "Point a Cosmos DB client at %s, in gateway mode and with any key.".formatted(uri);
                })
                .orElse("");
    }

    /** The latest, newest first. */
    public ObservableList<ServedRequest> requests() {
        return requests;
    }

    /** How many there have been since the list was cleared. */
    public ReadOnlyLongProperty count() {
        return count.getReadOnlyProperty();
    }

    public void toggle() {
        if (address.get().isPresent()) {
            stop();
        } else if (session.attempt(session.scratching()::requireNone)) {
            String name = Account.nameLike(session.model().name());
            databaseName = name;
            session.sandboxing().choose(true);
            session.sandboxing()
                    .use(
                            "Starting the endpoint",
                            sandbox -> listen(sandbox, name),
                            () -> address.set(Optional.ofNullable(endpoint).map(Endpoint::uri)));
        }
    }

    public void stop() {
        address.set(Optional.empty());
        session.threads()
                .onDisk(
                        () -> {
                            Optional.ofNullable(endpoint).ifPresent(Endpoint::close);
                            endpoint = null;
                        },
                        Threads::unexpected);
    }

    /** Lists what has arrived. Call it several times a second. */
    public void poll() {
        var fresh = new ArrayList<ServedRequest>();
        if (arrived.drainTo(fresh) > 0) {
            requests.addAll(0, fresh.reversed());
            requests.remove(Math.min(MOST_LISTED, requests.size()), requests.size());
            count.set(answered.sum());
        }
    }

    public void clear() {
        answered.reset();
        count.set(0);
        requests.clear();
    }

    /** On the port that applications are usually given, or the first free one after it. */
    private void listen(Sandbox sandbox, String name) {
        for (int port = USUAL_PORT; endpoint == null; port++) {
            try {
                endpoint = sandbox.serve(port, name, this::hear);
            } catch (UncheckedIOException taken) {
                if (port == USUAL_PORT + PORTS_TRIED) {
                    throw new EditRefusedException(String.valueOf(taken.getMessage()));
                }
            }
        }
    }

    private void hear(Exchange exchange) {
        ServedRequest request = ServedRequest.of(exchange);
        answered.increment();
        while (!arrived.offer(request)) {
            arrived.poll();
        }
    }
}
