package dev.keyloom.check;

import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Rehearsal;
import dev.keyloom.run.pattern.Scratch;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Holds what examples give against what they expect. */
record Examiner(Sample sample, Rehearsal rehearsal) {
    Trial examine(Program program) {
        List<Trial.Verdict> verdicts = program.pattern().examples().stream()
                .map(example -> verdictOn(program, example))
                .toList();
        // An example that fails may name items that are gone, and would then cost too little.
        Stream<Supplier<Optional<PatternRun>>> candidates = Stream.of(
                () -> firstSuccess(verdicts.stream().filter(Trial.Verdict::passed)),
                () -> tryOut(program),
                () -> firstSuccess(verdicts.stream()));
        return new Trial(
                program,
                verdicts,
                candidates.flatMap(candidate -> candidate.get().stream()).findFirst());
    }

    private static Optional<PatternRun> firstSuccess(Stream<Trial.Verdict> verdicts) {
        return verdicts.flatMap(verdict -> verdict.run().stream())
                .filter(run -> run.failure().isEmpty())
                .findFirst();
    }

    private Trial.Verdict verdictOn(Program program, Example example) {
        try {
            PatternRun run = rehearsal.play(program, example);
            return new Trial.Verdict(Expectations.differences(example.expect(), run), Optional.of(run));
        } catch (DesignException fault) {
            return new Trial.Verdict(List.of(fault.getMessage()), Optional.empty());
        }
    }

    /** Without an example, values from the sample still give a cost. */
    private Optional<PatternRun> tryOut(Program program) {
        try {
            return Optional.of(new Scratch(sample).run(program, Offers.firstChoice(program, sample.mappings())))
                    .filter(run -> run.failure().isEmpty());
        } catch (DesignException cannotRun) {
            return Optional.empty();
        }
    }
}
