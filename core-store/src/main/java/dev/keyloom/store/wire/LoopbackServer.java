package dev.keyloom.store.wire;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hc.core5.io.Closer;

/** An HTTP server that only this machine can reach. */
final class LoopbackServer implements AutoCloseable {
    private static final String ADDRESS = "127.0.0.1";
    private static final int MOST_CONNECTIONS = 1024;
    private static final int SECONDS_BETWEEN_HOUSEKEEPING = 5;

    private final ServerSocket listener;
    private final Protocol protocol;
    private final Bodies bodies = new Bodies();
    private final Set<Conversation> conversations = ConcurrentHashMap.newKeySet();
    private final ThreadFactory threads =
            Thread.ofPlatform().name("keyloom-endpoint-", 0).daemon().factory();
    private final ExecutorService talkers = Executors.newCachedThreadPool(threads);
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(3, threads);
    private volatile String lastComplaint = "";

    @SuppressWarnings("FutureReturnValueIgnored") // They end with the executor.
    private LoopbackServer(ServerSocket listener, Protocol protocol) {
        this.listener = listener;
        this.protocol = protocol;
        chores.execute(this::accept);
        chores.scheduleWithFixedDelay(
                () -> conversations.stream().filter(Conversation::isOverdue).forEach(Conversation::cutOff),
                1,
                1,
                TimeUnit.SECONDS);
        chores.scheduleWithFixedDelay(this::keepHouse, 1, SECONDS_BETWEEN_HOUSEKEEPING, TimeUnit.SECONDS);
    }

    /** Port 0 takes any free one. */
    static LoopbackServer start(int port, Protocol protocol) {
        try {
            return new LoopbackServer(
                    new ServerSocket(port, MOST_CONNECTIONS, InetAddress.ofLiteral(ADDRESS)), protocol);
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "Cannot listen on " + ADDRESS + ":" + port + ": " + failure.getMessage(), failure);
        }
    }

    URI uri() {
        return URI.create("http://" + ADDRESS + ":" + listener.getLocalPort());
    }

    /** Returns once no request is at work, so that what the protocol uses can be closed next. */
    @Override
    public void close() {
        Closer.closeQuietly(listener);
        finish(chores);
        conversations.forEach(Conversation::cutOff);
        finish(talkers);
    }

    /** Anything that escaped would end the schedule in silence. */
    private void keepHouse() {
        try {
            protocol.keepHouse();
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (!failure.toString().equals(lastComplaint)) {
                lastComplaint = failure.toString();
                System.getLogger(LoopbackServer.class.getName())
                        .log(System.Logger.Level.WARNING, "Writes are failing: {0}", failure.getMessage());
            }
        }
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                var conversation = new Conversation(listener.accept(), protocol, bodies);
                if (conversations.size() >= MOST_CONNECTIONS) {
                    conversations.stream()
                            .map(each -> Map.entry(each, each.waited()))
                            .max(Map.Entry.comparingByValue())
                            .ifPresent(stalest -> end(stalest.getKey()));
                }
                conversations.add(conversation);
                talkers.execute(() -> {
                    try {
                        conversation.run();
                    } finally {
                        end(conversation);
                    }
                });
            } catch (IOException _) {
                // The listener was closed, or the process has no file descriptor to spare just now.
                LockSupport.parkNanos(
                        Duration.ofMillis(listener.isClosed() ? 0 : 50).toNanos());
            }
        }
    }

    private void end(Conversation conversation) {
        conversations.remove(conversation);
        conversation.cutOff();
    }

    /** An executor's own close would interrupt its threads if the caller were interrupted. */
    private static void finish(ExecutorService executor) {
        executor.shutdown();
        while (!executor.isTerminated()) {
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
    }
}
