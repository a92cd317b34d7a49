package dev.keyloom.run.pattern;

import dev.keyloom.model.ItemChange;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one run of a pattern did.
 *
 * @param items what it returns: the items that it read for the caller, or those that it wrote as they now are
 * @param total the count or sum, if that is what it returns
 * @param next where the next page starts, if there may be one
 * @param arguments the parameters, with any that were made up
 */
public record PatternRun(
        List<Hit> items,
        Optional<BigDecimal> total,
        Optional<Item> next,
        List<StepRun> steps,
        Map<String, Value> arguments,
        Optional<Failure> failure) {
    /** One call to the database. For one that was refused, the outcome holds only its cost. */
    public record Sent(Operation operation, Outcome outcome) {}

    /** The calls that one step made, which are none if it was skipped or had nothing to repeat over. */
    public record StepRun(Instruction instruction, List<Sent> calls) {
        public Trace trace() {
            return Trace.sum(calls.stream().map(call -> call.outcome().trace()).toList());
        }

        public int requests() {
            return calls.stream().mapToInt(call -> call.outcome().pages()).sum();
        }
    }

    public Trace trace() {
        return Trace.sum(steps.stream().map(StepRun::trace).toList());
    }

    public int requests() {
        return steps.stream().mapToInt(StepRun::requests).sum();
    }

    /** The item whose key the next page starts after, if that is one of those returned. */
    public Optional<Hit> pageEnd() {
        return items.stream()
                .reduce((_, last) -> last)
                .filter(last -> next.stream()
                        .flatMap(bySteps -> bySteps.toMap().values().stream())
                        .anyMatch(key -> key instanceof MapValue(var parts)
                                && parts.entrySet()
                                        .containsAll(last.key().toMap().entrySet())));
    }

    public long changedCount() {
        return written().stream().filter(ItemChange::changesAnything).count();
    }

    /** All that it changed, in order. Steps before a failure have had their effect. */
    public List<ItemChange> written() {
        return steps.stream()
                .flatMap(step -> step.calls().stream())
                .flatMap(call -> call.outcome().written().stream())
                .toList();
    }
}
