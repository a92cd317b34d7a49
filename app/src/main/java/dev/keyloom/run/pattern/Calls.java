package dev.keyloom.run.pattern;

import dev.keyloom.run.Operation;
import dev.keyloom.run.Outcome;
import dev.keyloom.run.Runner;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Sends a run's requests, and keeps each with its outcome, also one that is refused. */
final class Calls {
    private final Runner runner;
    private final List<PatternRun.Sent> sent = new ArrayList<>();

    Calls(Runner runner) {
        this.runner = runner;
    }

    Outcome send(Operation operation) {
        return send(operation, runner::run);
    }

    Outcome sendAllPages(Operation operation) {
        return send(operation, runner::runAllPages);
    }

    /** Says that the caller dropped some of what the last call returned, given the table keys of what it kept. */
    void keptOnly(Set<Item> keys) {
        PatternRun.Sent last = sent.removeLast();
        Outcome outcome = last.outcome();
        Trace trace = outcome.trace();
        List<Trace.Visit> visits = trace.visits().stream()
                .map(visit -> new Trace.Visit(visit.table(), visit.key(), keys.contains(visit.key())))
                .toList();
        var kept = new Trace(
                trace.read(),
                (int) visits.stream().filter(Trace.Visit::returned).count(),
                trace.partitions(),
                trace.bytesRead(),
                trace.cost(),
                visits);
        sent.add(new PatternRun.Sent(
                last.operation(),
                new Outcome(outcome.items(), kept, outcome.pages(), outcome.next(), outcome.written())));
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
            return outcome;
        } catch (DynamoException refusal) {

            sent.add(new PatternRun.Sent(
                    operation,
                    new Outcome(List.of(), new Trace(0, 0, 0, 0, refusal.cost(), List.of()), 1, null, List.of())));
            throw refusal;
        }
    }
}
