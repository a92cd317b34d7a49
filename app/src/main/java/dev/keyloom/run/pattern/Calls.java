package dev.keyloom.run.pattern;

import dev.keyloom.model.ItemChange;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;

/** Sends a run's requests, and keeps each with its outcome, also one that is refused. */
final class Calls {

    /** An item as the run last read or wrote it. Only Cosmos DB gives an ETag. */
    record Seen(Item item, String etag) {}

    private record Place(String table, Item key) {}

    private final Scratch scratch;
    private final List<PatternRun.Sent> sent = new ArrayList<>();
    private final Map<Place, Seen> seen = new HashMap<>();

    Calls(Scratch scratch) {
        this.scratch = scratch;
    }

    Outcome send(Operation operation) {
        return send(operation, scratch.runner()::run);
    }

    Outcome sendAllPages(Operation operation) {
        return send(operation, scratch.runner()::runAllPages);
    }

    /** Sends writes in as few calls as the service allows, and gives what each did. */
    List<ItemChange> write(List<PlannedWrite> writes, Operation.Grouping grouping) {
        if (writes.isEmpty()) {
            return List.of();
        }
        return switch (scratch.sample().model().target()) {
            case COSMOS -> new DocumentWrites(this).send(writes, grouping == Operation.Grouping.TRANSACTION);
            case DYNAMODB ->
                writes.stream()
                        .map(PlannedWrite::write)
                        .gather(Gatherers.windowFixed(
                                grouping == Operation.Grouping.BATCH
                                        ? Limits.BATCH_WRITES
                                        : grouping == Operation.Grouping.ALONE ? 1 : writes.size()))
                        .flatMap(chunk ->
                                send(new Operation.Writes(chunk, grouping, Returning.NOTHING)).written().stream())
                        .toList();
        };
    }

    /** An item that this run has met whole. */
    Optional<Seen> seen(String table, Item key) {
        return Optional.ofNullable(seen.get(new Place(table, key)));
    }

    /** Reads an item as it is now. */
    Optional<Seen> read(String table, Item key) {
        seen.remove(new Place(table, key));
        send(new Operation.Gets(List.of(new Get(table, key, Projection.ALL, true)), Operation.Grouping.ALONE));
        return seen(table, key);
    }

    /** Says that the caller dropped some of what the last call returned, given the table keys of what it kept. */
    void keptOnly(Set<Item> keys) {
        PatternRun.Sent last = sent.removeLast();
        sent.add(new PatternRun.Sent(
                last.operation(),
                last.outcome().withTrace(last.outcome().trace().keeping(keys))));
    }

    /** Those since it was last asked. */
    List<PatternRun.Sent> drain() {
        List<PatternRun.Sent> all = List.copyOf(sent);
        sent.clear();
        return all;
    }

    private Outcome send(Operation operation, Function<Operation, Outcome> call) {
        try {
            Outcome outcome = call.apply(operation);
            sent.add(new PatternRun.Sent(operation, outcome));
            remember(operation, outcome);
            return outcome;
        } catch (RefusedException refusal) {
            sent.add(new PatternRun.Sent(
                    operation,
                    Outcome.refused(Cost.of(refusal, operation.source().table()))));
            throw refusal;
        }
    }

    private void remember(Operation operation, Outcome outcome) {
        outcome.written().stream()
                .filter(change -> change.before() != null || change.after() != null)
                .forEach(change -> seen.remove(placeOf(change.table(), change.item())));
        for (int i = 0; i < outcome.items().size(); i++) {
            String etag =
                    !outcome.json().isEmpty() && outcome.json().get(i).get("_etag") instanceof JsonString(var text)
                            ? text
                            : "";
            if (operation instanceof Operation.Gets || !etag.isEmpty()) {
                String table = operation instanceof Operation.Gets
                        ? outcome.trace().visits().get(i).table()
                        : operation.source().table();
                seen.put(
                        placeOf(table, outcome.items().get(i)),
                        new Seen(outcome.items().get(i), etag));
            }
        }
    }

    private Place placeOf(String table, Item item) {
        return new Place(table, item.only(scratch.sample().keyOf(table).names()));
    }
}
