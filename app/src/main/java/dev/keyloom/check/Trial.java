package dev.keyloom.check;

import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import java.util.List;
import java.util.Optional;

/**
 * A pattern with what became of its examples.
 *
 * @param typical a run that succeeded, whose cost stands for the pattern's
 */
public record Trial(Program program, List<Verdict> verdicts, Optional<PatternRun> typical) {
    /** One word for a whole pattern. */
    public enum Status {
        PASSING("passes"),
        FAILING("fails"),
        UNTESTED("no examples"),
        UNSERVED("unserved"),
        INVALID("invalid");

        private final String label;

        Status(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** What became of one example: the ways in which it differed from what was expected, which are none if it passed. */
    public record Verdict(List<String> differences, Optional<PatternRun> run) {
        public boolean passed() {
            return differences.isEmpty();
        }
    }

    public long passed() {
        return verdicts.stream().filter(Verdict::passed).count();
    }

    public Status status() {
        if (!program.canRun()) {
            return program.obstacles().stream().allMatch(Program.Obstacle::unserved) ? Status.UNSERVED : Status.INVALID;
        }
        return verdicts.isEmpty() ? Status.UNTESTED : passed() == verdicts.size() ? Status.PASSING : Status.FAILING;
    }

    /** As it was measured, or else on the sample, or empty if no run has succeeded. */
    public String costPerCall() {
        return program.pattern()
                .measured()
                .map(units -> units.toPlainString() + " RU")
                .or(() -> typical.map(run -> run.trace().cost().text()))
                .orElse("");
    }
}
