package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Term;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that a run's terms can name: its parameters, what its steps have read, and the item that a repetition is at. */
final class Scope {
    private final Map<String, Value> arguments;
    private final Map<String, List<Hit>> results = new HashMap<>();
    private final Map<String, Hit> current = new HashMap<>();
    private final Binder binder = new Binder(this::valueOf);

    Scope(Map<String, Value> arguments) {
        this.arguments = arguments;
    }

    Binder binder() {
        return binder;
    }

    /** A value that was made up stands for its parameter from then on, so that a later step can name the new item. */
    void assume(String parameter, Value value) {
        if (current.isEmpty()) {
            arguments.put(parameter, value);
        }
    }

    /** The item that a repetition is at. */
    Hit current(String result) {
        return requireNonNull(current.get(result));
    }

    void define(String result, List<Hit> items) {
        results.put(result, items);
    }

    /** Does an instruction's work once, or once for each item that it repeats over, wherever its guard holds. */
    void repeat(Instruction instruction, Runnable work) {
        String each = instruction.step().each();
        Runnable guarded = () -> {
            if (binder.holds(instruction.when(), Item.EMPTY)) {
                work.run();
            }
        };
        if (each.isEmpty() || current.containsKey(each)) {
            guarded.run();
            return;
        }
        for (Hit item : results.getOrDefault(each, List.of())) {
            current.put(each, item);
            guarded.run();
        }
        current.remove(each);
    }

    /** Ends the run if a term names a result that is empty, since a write would otherwise go ahead without its value. */
    void requireFound(Term term) {
        term.leaves().forEach(leaf -> {
            if (leaf instanceof Term.Earlier(var result, var _)
                    && results.get(result) instanceof List<Hit> items
                    && items.isEmpty()) {
                throw new Failure.Stop(Failure.NOT_FOUND, "The step that reads " + result + " found nothing");
            }
        });
    }

    private @Nullable Value valueOf(Term leaf) {
        if (leaf instanceof Term.Earlier(var result, var attribute)) {
            return Optional.ofNullable(current.get(result))
                    .or(() -> results.getOrDefault(result, List.of()).stream().findFirst())
                    .map(hit -> hit.get(attribute))
                    .orElse(null);
        }
        return arguments.get(((Term.Parameter) leaf).name());
    }
}
