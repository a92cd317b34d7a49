package dev.keyloom.run;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs operations on a sample. Writes go to a fork, and reach the model only if the caller records them there. A sandbox is written to itself. */
public final class Runner {
    private final boolean tracesKeys;
    private final boolean keepsWrites;
    private Dynamo engine;
    private boolean mayWrite;

    /** With {@code tracesKeys}, each trace lists the items that were read or written. */
    public Runner(Sample sample, boolean tracesKeys) {
        this(sample, tracesKeys, false);
    }

    private Runner(Sample sample, boolean tracesKeys, boolean keepsWrites) {
        this.engine = sample.engine();
        this.tracesKeys = tracesKeys;
        this.keepsWrites = keepsWrites || sample.isLive();
        this.mayWrite = sample.isLive();
    }

    /** A runner whose writes all go to one fork, which its later operations read. */
    public static Runner onFork(Sample sample) {
        return new Runner(sample, true, true);
    }

    /** An item as it is now, at no cost. */
    public Optional<Item> find(String table, Item key) {
        return Optional.ofNullable(engine.get(new Get(table, key)).item());
    }

    /** The whole operation, or for a query or scan its first page. */
    public Outcome run(Operation operation) {
        return switch (operation) {
            case Operation.Paged paged -> page(paged, Plan.Position.START);
            case Operation.Gets gets -> get(gets);
            case Operation.WriteStatement(var plan) -> written(plan.request(), plan.run(writable()), plan.returning());
            case Operation.Writes writes -> write(writes);
        };
    }

    public Outcome runAllPages(Operation operation) {
        var pages = new ArrayList<>(List.of(run(operation)));
        while (operation instanceof Operation.Paged paged && pages.getLast().next() instanceof Plan.Position next) {
            pages.add(page(paged, next));
        }
        return Outcome.sum(pages);
    }

    public Outcome page(Operation.Paged operation, Plan.Position from) {
        Plan.Rows rows = operation.plan().page(engine, from, ReadOptions.NO_LIMIT, tracesKeys);
        return new Outcome(rows.items(), rows.trace(), 1, rows.next(), List.of());
    }

    private Dynamo writable() {
        if (!keepsWrites) {
            return engine.fork();
        }
        engine = mayWrite ? engine : engine.fork();
        mayWrite = true;
        return engine;
    }

    private Outcome get(Operation.Gets operation) {
        List<Get> gets = operation.gets();
        var found = new ArrayList<Found>();
        var traces = new ArrayList<Trace>();
        for (List<Get> left = gets; !left.isEmpty(); ) {
            FoundMany answer = operation.grouping() == Operation.Grouping.TRANSACTION
                    ? engine.transactGet(left)
                    : engine.batchGet(left);
            found.addAll(answer.found());
            traces.add(answer.trace());
            left = answer.unprocessed();
        }
        var items = new ArrayList<Item>();
        var visits = new ArrayList<Trace.Visit>();
        for (int i = 0; i < gets.size(); i++) {
            if (found.get(i).item() instanceof Item item) {
                items.add(item);
                visits.add(new Trace.Visit(gets.get(i).table(), gets.get(i).key(), true));
            }
        }
        return new Outcome(items, visiting(Trace.sum(traces), visits), traces.size(), null, List.of());
    }

    private Outcome write(Operation.Writes operation) {
        Dynamo fork = writable();
        List<Write> writes = operation.writes();
        return switch (operation.grouping()) {
            case ALONE -> written(writes.getFirst(), fork.write(writes.getFirst()), operation.returning());
            case BATCH -> written(fork.batchWrite(writes), List.of());
            case TRANSACTION -> written(fork.transactWrite(writes), List.of());
        };
    }

    private Outcome written(Write request, Written written, Returning returning) {
        return written(
                new WrittenMany(List.of(written), written.trace()),
                returning.from(request, written) instanceof Item item ? List.of(item) : List.of());
    }

    private Outcome written(WrittenMany answer, List<Item> returned) {
        var visits = new ArrayList<Trace.Visit>();
        for (Written write : answer.written()) {
            if (write.after() instanceof Item item) {
                List<String> key = engine.describeTable(write.table()).key().names();
                visits.add(new Trace.Visit(write.table(), item.only(key), true));
            }
        }
        return new Outcome(returned, visiting(answer.trace(), visits), 1, null, answer.written());
    }

    private Trace visiting(Trace trace, List<Trace.Visit> visits) {
        return tracesKeys
                ? new Trace(trace.read(), trace.returned(), trace.partitions(), trace.bytesRead(), trace.cost(), visits)
                : trace;
    }
}
