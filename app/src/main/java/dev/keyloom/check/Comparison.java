package dev.keyloom.check;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A design beside a reshaped one.
 *
 * @param model the reshaped one, with the examples carried along
 * @param notes what was done to the examples, and what is newly wrong
 */
public record Comparison(Model model, List<Row> rows, List<String> notes) {
    /** What one pattern takes before and after. */
    public record Row(String pattern, Call before, Call after) {
        public boolean differs() {
            return !before.equals(after);
        }
    }

    /** One call of a pattern, or with no requests why there was none. */
    public record Call(int requests, String cost, boolean fansOut) {
        static Call of(Optional<Trial> trial) {
            return trial.flatMap(Trial::typical)
                    .map(run -> new Call(
                            run.requests(),
                            run.trace().cost().text(),
                            run.trace().fansOut()))
                    .orElseGet(() -> new Call(
                            0,
                            trial.filter(found -> !found.program().canRun())
                                    .map(found -> found.status().label())
                                    .orElse("not run"),
                            false));
        }

        public String text() {
            return requests == 0
                    ? cost
                    : Wording.count(requests, "request") + ", " + cost + (fansOut ? ", cross-partition" : "");
        }
    }

    public static Comparison of(Review before, Model reshaped) {
        var notes = new ArrayList<String>();
        Sample sample = before.sample().updatedTo(reshaped);
        Review after = before.updatedTo(sample.updatedTo(new ExampleCarrier(before, sample, notes).carried()));
        Set<String> known = before.findings().stream().map(Finding::message).collect(toSet());
        after.findings().stream()
                .filter(finding -> !known.contains(finding.message()))
                .forEach(finding -> notes.add(finding.subject().label() + ": " + finding.message()));
        return new Comparison(
                after.sample().model(),
                reshaped.patterns().stream()
                        .map(pattern -> new Row(
                                pattern.name(),
                                Call.of(before.trial(pattern.name())),
                                Call.of(after.trial(pattern.name()))))
                        .toList(),
                notes);
    }
}
