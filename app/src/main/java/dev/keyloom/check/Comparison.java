package dev.keyloom.check;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import dev.keyloom.run.reshape.Reshape;
import dev.keyloom.store.dynamo.value.Item;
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

    /** It refuses a step after which the database would not take all the items that it took before. */
    public static Comparison of(Review before, Reshape step) {
        Model reshaped = step.applyTo(before.sample().model());
        Sample sample = before.sample().updatedTo(reshaped);
        List<Problem> problems = sample.problems();
        if (problems.size() > before.sample().problems().size()) {
            Problem first = problems.stream()
                    .filter(problem -> !before.sample().problems().contains(problem))
                    .findFirst()
                    .orElseThrow();
            throw new EditRefusedException(
                    first.item() instanceof Item item
                            ? "It would lose %s. The first is %s: %s"
                                    .formatted(
                                            Wording.count(
                                                    problems.size()
                                                            - before.sample()
                                                                    .problems()
                                                                    .size(),
                                                    "item"),
                                            Wording.keyOf(
                                                    item,
                                                    reshaped.table(first.source()
                                                                    .table())
                                                            .orElseThrow()
                                                            .key()),
                                            first.reason())
                            : "%s would be refused: %s".formatted(first.source().label(), first.reason()));
        }
        return of(before, sample);
    }

    public static Comparison of(Review before, Sample sample) {
        var notes = new ArrayList<String>();
        Review after = before.updatedTo(sample.updatedTo(new ExampleCarrier(before, sample, notes).carried()));
        Set<String> known = before.findings().stream().map(Finding::message).collect(toSet());
        after.findings().stream()
                .filter(finding -> !known.contains(finding.message()))
                .forEach(finding -> notes.add(finding.subject().label() + ": " + finding.message()));
        return new Comparison(
                after.sample().model(),
                sample.model().patterns().stream()
                        .map(pattern -> new Row(
                                pattern.name(),
                                Call.of(before.trial(pattern.name())),
                                Call.of(after.trial(pattern.name()))))
                        .toList(),
                notes);
    }
}
