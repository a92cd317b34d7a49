package dev.keyloom.connect;

import dev.keyloom.connect.cloud.Cloud;
import dev.keyloom.connect.cloud.ConnectionException;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Requests that belong together. One cancellation ends them all, and the connection is not closed before the job is.
 * It does not look at the connection's lock: whoever begins one that writes has the user's leave.
 */
final class Job implements AutoCloseable {

    private final Supplier<Cloud> cloud;
    private final Mirror mirror;
    private final Errands errands;
    private final Runnable ended;
    private final long cancellationsBefore;

    Job(Supplier<Cloud> cloud, Mirror mirror, Errands errands, long cancellationsBefore, Runnable ended) {
        this.cloud = cloud;
        this.mirror = mirror;
        this.errands = errands;
        this.cancellationsBefore = cancellationsBefore;
        this.ended = ended;
    }

    /** For requests that must not be left half done, which only a second cancellation ends. It needs no closing. */
    Job insisting() {
        return new Job(cloud, mirror, errands, cancellationsBefore + 1, () -> {});
    }

    void requireNotCancelled() {
        errands.requireWithin(cancellationsBefore);
    }

    <T> T ask(Function<Cloud, T> question) {
        return errands.run(() -> question.apply(cloud.get()), cancellationsBefore);
    }

    Optional<Table> describe(String table) {
        return learning(ask(service -> service.describe(table)));
    }

    Optional<Table> describeInFull(String table) {
        return learning(ask(service -> service.describeInFull(table)));
    }

    private Optional<Table> learning(Optional<Table> found) {
        found.ifPresent(mirror::learn);
        return found;
    }

    Outcome run(Operation operation, boolean tracesKeys) {
        requireNotCancelled();
        try {
            Outcome outcome = ask(service -> service.run(operation, tracesKeys));
            mirror.learn(operation, outcome);
            return operation instanceof Operation.Sql query && query.request().continuation() == null
                    ? outcome.withTrace(outcome.trace().withReaches(mirror.reachOf(query)))
                    : outcome;
        } catch (ConnectionException fault) {
            throw operation.isWrite() ? fault.duringWrite() : fault;
        }
    }

    @Override
    public void close() {
        ended.run();
    }
}
