package dev.keyloom.exchange.code.layer;

import static java.util.Objects.requireNonNull;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Line;
import dev.keyloom.exchange.code.tree.Names;
import dev.keyloom.exchange.code.tree.Routine;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.pattern.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A function while its lines are written, with what its terms can name there. */
final class Body {
    static final Code.Variable ITEM = new Code.Variable("item", Type.ITEM);

    private final Names names;
    private final Deque<List<Line>> blocks = new ArrayDeque<>(List.of(new ArrayList<>()));
    private final Map<String, Code> parameters = new HashMap<>();
    private final Map<String, Result> results = new HashMap<>();
    private final Map<String, Code> current = new HashMap<>();

    /**
     * What a step has read, or for a count or a sum that number.
     *
     * @param ran whether its guard held
     */
    record Result(Rows rows, Code value, Optional<Code> ran) {
        boolean isTotal() {
            return value.type().equals(Type.NUMBER);
        }
    }

    Body(Names names) {
        this.names = names.inner();
    }

    static Code request(String method, Type result, Code... arguments) {
        return new Code.Awaited(Routine.DATABASE.method(method, result, arguments));
    }

    List<Line> lines() {
        return blocks.getLast();
    }

    void add(Line line) {
        blocks.getFirst().add(line);
    }

    Code.Variable variable(Type type, String... wishes) {
        return new Code.Variable(names.value(wishes), type);
    }

    /** The parameter of a lambda, whose name stays free. */
    Code.Variable passing(Type type, String... wishes) {
        return new Code.Variable(names.inner().value(wishes), type);
    }

    Code.Variable let(Code.Variable variable, Code value) {
        add(new Line.Let(variable, value));
        return variable;
    }

    Code.Variable emptyList(Type element, String... wishes) {
        return let(variable(element.list(), wishes), Code.list(element, List.of()));
    }

    void when(Code test, Runnable work) {
        add(new Line.If(test, block(work)));
    }

    void each(Code.Variable variable, Code list, Runnable work) {
        add(new Line.Each(variable, list, block(work)));
    }

    void bind(String parameter, Code value) {
        parameters.put(parameter, value);
    }

    /** A step that its guard skips leaves an earlier result of the same name standing. */
    void define(String name, Result result) {
        if (result.ran().orElse(null) instanceof Code ran && results.get(name) instanceof Result earlier) {
            if (!earlier.value().type().equals(result.value().type())
                    || !earlier.rows().equals(result.rows())) {
                throw new DesignException(
                        "Its steps call results of two kinds " + name + ". Give one another name with \"as\"");
            }
            Code either = let(
                    variable(result.value().type(), "latest " + name),
                    new Code.Choice(
                            ran, result.value(), earlier.value(), result.value().type()));
            results.put(
                    name, new Result(result.rows(), either, earlier.ran().map(first -> Code.any(List.of(first, ran)))));
        } else {
            results.put(name, result);
        }
    }

    /** The row that a repetition is at. */
    Code current(String result) {
        return requireNonNull(current.get(result));
    }

    boolean repeats(Instruction instruction) {
        String each = instruction.step().each();
        return !each.isEmpty() && !current.containsKey(each) && !result(each).isTotal();
    }

    /** Whether an instruction runs exactly once where it stands. */
    boolean isPlain(Instruction instruction) {
        return !repeats(instruction) && instruction.when().isAlways();
    }

    /** Writes an instruction's work inside its loop and its guard. */
    void repeat(Instruction instruction, Runnable work) {
        Runnable guarded = instruction.when().isAlways() ? work : () -> when(given().of(instruction.when()), work);
        if (!repeats(instruction)) {
            guarded.run();
            return;
        }
        String each = instruction.step().each();
        Result result = result(each);
        Code.Variable row = variable(
                result.rows().type(),
                result.rows().noun(),
                "each " + result.rows().noun());
        current.put(each, row);
        each(row, result.value(), guarded);
        current.remove(each);
    }

    /** For what is known before any item is looked at. */
    Conditions given() {
        return about(
                name -> {
                    throw new DesignException(name + " has no value before the item is read");
                },
                Code.truth(true));
    }

    Conditions about(Function<String, Code> own, Code exists) {
        return new Conditions(leaf -> valueOf(leaf, false), own, exists);
    }

    /** For the values of a write, which does not go ahead if a step that they come from has found nothing. */
    Conditions required(Function<String, Code> own) {
        return new Conditions(leaf -> valueOf(leaf, true), own, Code.truth(true));
    }

    private Code valueOf(Term leaf, boolean required) {
        if (!(leaf instanceof Term.Earlier(var name, var attribute))) {
            return parameters.getOrDefault(((Term.Parameter) leaf).name(), Code.absent());
        }
        Result result = result(name);
        if (result.isTotal()) {
            return result.ran()
                    .<Code>map(ran -> new Code.Choice(ran, result.value(), Code.absent(), Type.NUMBER.orAbsent()))
                    .orElse(result.value());
        }
        if (current.get(name) instanceof Code row) {
            return result.rows().valueIn(row, attribute);
        }
        if (!required) {
            return result.rows().valueInFirst(result.value(), attribute);
        }
        Code value = result.rows()
                .valueIn(Code.call("foundIn", result.rows().type(), result.value(), Code.text(name)), attribute);
        return result.ran()
                .<Code>map(ran ->
                        new Code.Choice(ran, value, Code.absent(), value.type().orAbsent()))
                .orElse(value);
    }

    private Result result(String name) {
        return requireNonNull(results.get(name));
    }

    private List<Line> block(Runnable work) {
        blocks.addFirst(new ArrayList<>());
        work.run();
        return blocks.removeFirst();
    }
}
