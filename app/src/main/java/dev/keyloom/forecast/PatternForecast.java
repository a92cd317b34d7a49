package dev.keyloom.forecast;

import dev.keyloom.forecast.call.CallCost;
import dev.keyloom.forecast.call.Estimator;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Optional;

/** A pattern's call, and how often it is made. */
public record PatternForecast(Program program, Target target, CallCost call, double perSecond, double perMonth) {
    static PatternForecast of(Program program, Estimator estimator) {
        AccessPattern pattern = program.pattern();
        // What the feed runs is counted with the writes that wake it.
        Rate rate = pattern.on().isEmpty() ? pattern.rate() : Rate.UNKNOWN;
        return new PatternForecast(
                program,
                estimator.counts().mappings().target(),
                estimator.callOf(program),
                rate.peak(),
                rate.monthly(estimator.counts().scale().peakFactor()));
    }

    public String name() {
        return program.name();
    }

    /** The input without which it is left out of the load and the bill, if any. */
    public Optional<String> missing() {
        return call.missing()
                .or(() -> Optional.of("the rate of " + name())
                        .filter(_ -> !program.pattern().rate().isKnown()
                                && program.pattern().on().isEmpty()));
    }

    /** "0.5 RCU", or for an estimate "≈2.84 RU". */
    public String perCall() {
        return call.missing().isPresent()
                ? Wording.CANNOT_JUDGE
                : (isExact() || program.pattern().measured().isPresent() ? "" : "≈")
                        + call.own().text(target);
    }

    /** Whether it follows from declared figures by a published rule. Cosmos DB publishes only that of a small point read. */
    public boolean isExact() {
        return call.assumptions().isEmpty()
                && (target == Target.DYNAMODB || call.own().total() == 1);
    }

    /** Each second, with the feed's work. */
    public Units atPeak() {
        return call.own().plus(call.byFeed()).times(perSecond);
    }

    /** What one call takes of a table or index. */
    public Units callOn(Source source) {
        return Units.sum(call.touches().stream()
                .filter(touch -> touch.source().equals(source))
                .map(Touch::units));
    }
}
