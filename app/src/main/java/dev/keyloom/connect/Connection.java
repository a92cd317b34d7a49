package dev.keyloom.connect;

import dev.keyloom.connect.aws.AwsCloud;
import dev.keyloom.connect.azure.AzureCloud;
import dev.keyloom.connect.cloud.Cloud;
import dev.keyloom.connect.cloud.ConnectionException;
import dev.keyloom.connect.cloud.Location;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Backend;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Function;

/** The way to a real service. It is read-only until it is unlocked, and sends nothing until it is asked to. */
public final class Connection implements AutoCloseable {
    /** How long closing waits for items to be put back. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(15);

    private final Location location;
    private final Mirror mirror;
    private final Errands errands = new Errands();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Each job holds it shared, and closing waits to hold it alone. */
    private final StampedLock inUse = new StampedLock();

    private Optional<Cloud> cloud = Optional.empty();
    private volatile boolean unlocked;

    public Connection(Location location, InstantSource clock) {
        this.location = location;
        mirror = new Mirror(location.target(), clock);
    }

    public Location location() {
        return location;
    }

    public boolean isUnlocked() {
        return unlocked;
    }

    public void setUnlocked(boolean mayWrite) {
        unlocked = mayWrite;
    }

    public List<String> tableNames() {
        return doing(job -> job.ask(Cloud::tableNames));
    }

    /** A table without its items, if the service has one of that name. */
    public Optional<Table> describe(String table) {
        return doing(job -> job.describeInFull(table));
    }

    /** Asks for the keys of a model's tables, which reads no item, and gives the names of those that are missing. */
    public List<String> meet(Model design) {
        return doing(job -> design.tables().stream()
                .map(Table::name)
                .filter(name -> job.describe(name).isEmpty())
                .toList());
    }

    /** The service through a model's entities and patterns, with the items that have been read so far. It refuses a scan unless that is allowed. */
    public Sample seenBy(Model design, boolean allowsScans) {
        return mirror.seenBy(design).through(service(allowsScans));
    }

    public Backend service(boolean allowsScans) {
        return (operation, tracesKeys) -> {
            requireAllowed(operation, allowsScans);
            return doing(job -> job.run(operation, tracesKeys));
        };
    }

    /** Whether it reads a whole table, or asks every physical partition. */
    public boolean scans(Operation operation) {
        return switch (operation) {
            case Operation.Paged(var plan, var _) -> plan.requests().stream().anyMatch(Scan.class::isInstance);
            case Operation.Sql query ->
                mirror.reachOf(query).stream()
                        .map(reach -> reach.routing().fansOut())
                        .findFirst()
                        .orElse(true);
            default -> false;
        };
    }

    /** Up to so many items of a table, from wherever a scan starts. */
    public List<Item> firstItems(String table, int most) {
        Operation next = switch (location.target()) {
            case DYNAMODB ->
                new Operation.Paged(new Plan.Reads(
                        List.of(new Scan(Source.of(table)).with(ReadOptions.DEFAULT.withLimit(most))), List.of()));
            case COSMOS -> new Operation.Sql(new QueryRequest(table, "SELECT * FROM c").withMaxItems(most));
        };
        var items = new ArrayList<Item>();
        try (Job job = begin()) {
            while (next != null && items.size() < most) {
                Outcome page = job.run(next, true);
                items.addAll(page.items());
                next = page.next();
            }
        }
        return items.stream().limit(most).toList();
    }

    /** Grows whenever more is known of the service. */
    public long revision() {
        return mirror.revision();
    }

    public boolean isBusy() {
        return errands.areUnderWay();
    }

    /** Whoever is waiting for the service gets a {@link ConnectionException} at once, unless items have to be {@linkplain Restoring put back}. */
    public void cancel() {
        errands.cancel();
    }

    /** Nothing new is sent from now on. It does not wait. */
    public void stop() {
        if (!closed.getAndSet(true)) {
            unlocked = false;
            cancel();
        }
    }

    /** Stops, and waits for items that are being put back. */
    @Override
    public void close() {
        stop();
        Lock alone = inUse.asWriteLock();
        try {
            while (!alone.tryLock(TIME_TO_FINISH.toSeconds(), TimeUnit.SECONDS)) {
                cancel();
            }
            alone.unlock();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        release();
    }

    Job begin() {
        long stamp = inUse.readLock();
        var job = new Job(this::opened, mirror, errands, errands.cancellations(), () -> inUse.unlockRead(stamp));
        if (closed.get()) {
            job.close();
            throw new ConnectionException("The connection to %s is closed".formatted(location.label()));
        }
        return job;
    }

    void requireAllowed(Operation operation, boolean allowsScans) {
        if (operation.isWrite() && !unlocked) {
            throw new ConnectionException(
                    "The connection to %s is read-only, so nothing was written. Unlock it first, on the command line with --unlock"
                            .formatted(location.label()));
        }
        if (!allowsScans && scans(operation)) {
            throw new ConnectionException(
                    "It would read all of %s, and so was not sent. A scan has to be allowed first, on the command line with --scan"
                            .formatted(operation.source().label()));
        }
    }

    private <T> T doing(Function<Job, T> work) {
        try (Job job = begin()) {
            return work.apply(job);
        }
    }

    private synchronized Cloud opened() {
        Cloud open = cloud.orElseGet(() -> cloudAt(location));
        cloud = Optional.of(open);
        return open;
    }

    private synchronized void release() {
        cloud.ifPresent(Cloud::close);
        cloud = Optional.empty();
    }

    /** The SDK's classes are loaded here, and no sooner. */
    private static Cloud cloudAt(Location location) {
        return switch (location.target()) {
            case DYNAMODB -> new AwsCloud(location);
            case COSMOS -> new AzureCloud(location);
        };
    }
}
