package dev.keyloom.check;

import dev.keyloom.connect.Connection;
import dev.keyloom.connect.Restoring;
import dev.keyloom.connect.cloud.ConnectionException;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Expectation;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.run.pattern.Hit;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Rehearsal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A model's examples on the engine, beside the same on a service that holds the sample. */
public record ServiceComparison(List<Row> rows) {
    public enum Verdict {
        SAME,
        DIFFERS,
        SKIPPED
    }

    /**
     * One example.
     *
     * @param detail how the two differ, or why it was not run
     * @param measured what Cosmos DB charged for it, if it succeeded there and is like a call at the declared scale
     */
    public record Row(
            String pattern,
            String example,
            Verdict verdict,
            String onEngine,
            String onService,
            String detail,
            Optional<BigDecimal> measured) {}

    /** An example that writes runs only if the connection is unlocked, and what it changes is then put back. */
    public static ServiceComparison of(
            Review review, Connection connection, boolean allowsScans, Consumer<String> progress) {
        List<String> missing = connection.meet(review.sample().model());
        if (!missing.isEmpty()) {
            throw new ConnectionException("%s lacks %s. Deploy the model with its sample first"
                    .formatted(Wording.capitalised(connection.location().label()), Wording.list(missing)));
        }
        var rows = new ArrayList<Row>();
        Forecast estimate =
                Forecast.of(review.sample().model().withEachPattern(pattern -> pattern.withMeasured(Optional.empty())));
        try (var service = new Restoring(connection, allowsScans, review.sample()::describe)) {
            var rehearsal = new Rehearsal(review.sample().through(service));
            for (Trial trial : review.trials()) {
                for (int position = 0; position < trial.verdicts().size(); position++) {
                    progress.accept("Running " + trial.program().name());
                    var both = new Case(review, trial, position, estimate);
                    try {
                        rows.add(both.obstacle(connection.isUnlocked(), allowsScans)
                                .map(reason -> both.row(Verdict.SKIPPED, reason))
                                .orElseGet(() -> both.playedIn(rehearsal)));
                    } finally {
                        service.putBack();
                    }
                }
            }
        }
        return new ServiceComparison(rows);
    }

    public long count(Verdict verdict) {
        return rows.stream().filter(row -> row.verdict() == verdict).count();
    }

    /** "20 the same, 1 different, 3 skipped". */
    public String summary() {
        return "%s the same, %s different, %s skipped"
                .formatted(
                        Wording.number(count(Verdict.SAME)),
                        Wording.number(count(Verdict.DIFFERS)),
                        Wording.number(count(Verdict.SKIPPED)));
    }

    public boolean hasCharges() {
        return rows.stream().anyMatch(row -> row.measured().isPresent());
    }

    /** Each pattern takes the charge of its first example that succeeded alike on both. */
    public Model withCharges(Model model) {
        return model.withEachPattern(pattern -> pattern.withMeasured(rows.stream()
                .filter(row -> row.pattern().equals(pattern.name()))
                .flatMap(row -> row.measured().stream())
                .findFirst()
                .or(pattern::measured)));
    }

    /** One example, which has been tried on the engine. */
    private record Case(Review review, Trial trial, int position, Forecast estimate) {

        Optional<String> obstacle(boolean allowsWrites, boolean allowsScans) {
            List<Program> involved = Stream.concat(
                            Stream.of(trial.program()),
                            example().before().stream()
                                    .flatMap(earlier -> review.trial(earlier.pattern()).stream())
                                    .map(Trial::program))
                    .toList();
            if (local().isEmpty()) {
                return Optional.of("It does not run on the engine");
            }
            if (!allowsWrites && involved.stream().anyMatch(Program::writes)) {
                return Optional.of("It writes, and the connection is read-only");
            }
            return !allowsScans && involved.stream().anyMatch(Program::mayScan)
                    ? Optional.of("It may scan")
                    : Optional.empty();
        }

        Row playedIn(Rehearsal service) {
            try {
                PatternRun remote = service.play(trial.program(), example());
                List<String> differences = differences(
                        local().orElseThrow(),
                        remote,
                        example(),
                        review.sample().mappings());
                Cost cost = remote.trace().cost();
                boolean isMeasured = cost.isMeasured()
                        && differences.isEmpty()
                        && remote.failure().isEmpty();
                Optional<String> unlike = unlikeProduction().filter(_ -> isMeasured);
                return row(
                        differences.isEmpty() ? Verdict.SAME : Verdict.DIFFERS,
                        unlike.orElseGet(() -> String.join(". ", differences)),
                        cost.charges().isEmpty() ? "not told" : cost.text(),
                        Optional.of(BigDecimal.valueOf(cost.ru().units()).stripTrailingZeros())
                                .filter(_ -> isMeasured && unlike.isEmpty()));
            } catch (DesignException earlierRunFailed) {
                return row(Verdict.DIFFERS, String.valueOf(earlierRunFailed.getMessage()));
            }
        }

        Row row(Verdict verdict, String detail) {
            return row(verdict, detail, "", Optional.empty());
        }

        private Row row(Verdict verdict, String detail, String onService, Optional<BigDecimal> measured) {
            String onEngine = local().map(run -> run.trace().cost().text()).orElse("");
            return new Row(
                    trial.program().name(), example().label(position), verdict, onEngine, onService, detail, measured);
        }

        /** Why its charge must not replace the estimate: the sample has fewer or smaller items than a real call meets. */
        private Optional<String> unlikeProduction() {
            double onSample = local().orElseThrow().trace().cost().ru().units();
            return estimate.pattern(trial.program().name())
                    .filter(atScale -> atScale.call().isUnlike(onSample))
                    .map(atScale -> "Its charge is not kept, since a call takes %s at the declared scale"
                            .formatted(atScale.perCall()));
        }

        private Example example() {
            return trial.program().pattern().examples().get(position);
        }

        private Optional<PatternRun> local() {
            return trial.verdicts().get(position).run();
        }
    }

    /** Capacity units follow published rules, and must agree too. A refused request is not told its cost, and request units are only estimated. */
    private static List<String> differences(PatternRun local, PatternRun remote, Example example, Mappings mappings) {
        Expectation expected = Expectations.of(local, example.params(), mappings);
        List<String> differences = Expectations.differences(
                local.written().isEmpty()
                                && !local.items().isEmpty()
                                && local.items().size() == remote.items().size()
                                && example.before().isEmpty()
                        ? expected.withItems(Optional.of(
                                local.items().stream().map(Hit::values).toList()))
                        : expected,
                remote);
        Cost cost = remote.trace().cost();
        boolean costDiffers = local.failure().isEmpty()
                && cost.rcu() + cost.wcu() > 0
                && !cost.text().equals(local.trace().cost().text());
        return differences.isEmpty() && costDiffers ? List.of("The same result at another cost") : differences;
    }
}
