package dev.keyloom.check;

import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs examples, each on a copy of the sample that is its own. */
record Examiner(Sample sample, Map<String, Program> programs) {
    Trial examine(Program program) {
        List<Trial.Verdict> verdicts = program.pattern().examples().stream()
                .map(example -> verdictOn(program, example))
                .toList();
        Optional<PatternRun> typical = verdicts.stream()
                .flatMap(verdict -> verdict.run().stream())
                .filter(run -> run.failure().isEmpty())
                .findFirst();
        return new Trial(program, verdicts, typical.or(() -> verdicts.isEmpty() ? tryOut(program) : Optional.empty()));
    }

    private Trial.Verdict verdictOn(Program program, Example example) {
        try {
            var scratch = new Scratch(sample);
            for (Example.Earlier earlier : example.before()) {
                scratch.run(named(earlier.pattern()), earlier.params())
                        .failure()
                        .ifPresent(failure -> {
                            throw new DesignException(
                                    "%s, which runs first, fails: %s".formatted(earlier.pattern(), failure.message()));
                        });
            }
            if (example.page() > 1 && program.writes()) {
                throw new DesignException("A write has no pages");
            }
            PatternRun run = scratch.run(program, example.params());
            for (int page = 2; page <= example.page(); page++) {
                if (run.next().isEmpty()) {
                    throw new DesignException("There is no page " + page);
                }
                run = scratch.run(program, example.params(), run.next());
            }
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

    private Program named(String pattern) {
        if (programs.get(pattern) instanceof Program program) {
            return program;
        }
        throw new DesignException(Wording.unknown("There is no pattern", pattern, programs.keySet()));
    }
}
