package dev.keyloom.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Rehearsal;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings the examples that passed into a reshaped design. A part of a key that a pattern now needs is looked up in the
 * sample. One that ends as it did, but returns other items or in other words, is recorded anew, and a note says so, unless a read now finds nothing. So is one that
 * could not run before, if it differs only in what the keys decide.
 */
record ExampleCarrier(Review before, Sample reshaped, List<String> notes) {
    Model carried() {
        var rehearsal = new Rehearsal(reshaped);
        Map<String, Program> programs = rehearsal.programs().stream().collect(toMap(Program::name, program -> program));
        return reshaped.model()
                .withEachPattern(pattern -> pattern.withExamples(IntStream.range(
                                0, pattern.examples().size())
                        .mapToObj(number -> {
                            Example example = pattern.examples().get(number);
                            return before.trial(pattern.name())
                                    .map(trial -> trial.verdicts().get(number))
                                    .filter(old -> old.passed() || old.run().isEmpty())
                                    .map(old -> carried(
                                            example,
                                            "%s: the example \"%s\"".formatted(pattern.name(), example.label(number)),
                                            old.run(),
                                            requireNonNull(programs.get(pattern.name())),
                                            programs,
                                            rehearsal))
                                    .orElse(example);
                        })
                        .toList()));
    }

    private Example carried(
            Example example,
            String name,
            Optional<PatternRun> old,
            Program program,
            Map<String, Program> programs,
            Rehearsal rehearsal) {
        Example given = example.withParams(fitted(example.params(), program))
                .withBefore(example.before().stream()
                        .map(earlier -> programs.get(earlier.pattern()) instanceof Program first
                                ? new Example.Earlier(earlier.pattern(), fitted(earlier.params(), first))
                                : earlier)
                        .toList());
        try {
            PatternRun run = rehearsal.play(program, given);
            List<String> differences = Expectations.differences(given.expect(), run);
            boolean endsAlike = old.map(earlier -> earlier.failure().isPresent()
                                    == run.failure().isPresent()
                            && (program.writes()
                                    || earlier.items().isEmpty() == run.items().isEmpty()))
                    .orElseGet(() -> Expectations.isMetInSubstance(given.expect(), run));
            if (differences.isEmpty() || !endsAlike) {
                return given;
            }
            notes.add("%s is recorded anew. %s".formatted(name, differences.getFirst()));
            return given.withExpect(Expectations.of(run, given.params(), reshaped.mappings()));
        } catch (DesignException cannotRun) {
            return example;
        }
    }

    private Item fitted(Item given, Program program) {
        if (!program.canRun()) {
            return given;
        }
        Map<String, Value> values = given.only(
                        program.parameters().stream().map(Parameter::name).toList())
                .toMap();
        for (Parameter parameter : program.parameters()) {
            parameter
                    .source()
                    .filter(_ -> parameter.required() && !given.has(parameter.name()))
                    .flatMap(origin -> lookUp(origin, given, program))
                    .ifPresent(value -> values.put(parameter.name(), AttributeType.toPlain(value)));
        }
        return ItemEdits.inOrderOf(given, values);
    }

    /** From the item that the given parameters name, or failing that from any. */
    private Optional<Value> lookUp(Parameter.Origin origin, Item given, Program program) {
        Mapping mapping = reshaped.mappings().require(origin.entity());
        Predicate<Item> isNamed = values -> program.parameters().stream()
                .allMatch(parameter -> parameter
                        .source()
                        .filter(source -> source.entity().equals(origin.entity())
                                && mapping.identity().contains(source.attribute())
                                && given.has(parameter.name()))
                        .map(source -> Objects.equals(values.get(source.attribute()), given.get(parameter.name())))
                        .orElse(true));
        List<Item> items = Nesting.valuesOf(mapping);
        return Stream.concat(items.stream().filter(isNamed), items.stream())
                .flatMap(values -> Stream.ofNullable(values.get(origin.attribute())))
                .findFirst();
    }
}
