package dev.keyloom.forecast;

import dev.keyloom.forecast.call.CallCost;
import dev.keyloom.forecast.call.Estimator;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.forecast.shape.Inputs;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Optional;

/**
 * A pattern's call, and how often it is made.
 *
 * @param isExact whether its cost follows from declared figures by a published rule
 */
public record PatternForecast(
        Program program, Target target, CallCost call, boolean isExact, double perSecond, double perMonth) {
    static PatternForecast of(Program program, Estimator estimator, Service service) {
        AccessPattern pattern = program.pattern();
        // What the feed runs is counted with the writes that wake it.
        Rate rate = pattern.on().isEmpty() && !pattern.isServedElsewhere() ? pattern.rate() : Rate.UNKNOWN;
        CallCost call = estimator.callOf(program);
        return new PatternForecast(
                program,
                estimator.counts().mappings().target(),
                call,
                call.assumptions().isEmpty() && service.publishes(call.own()),
                rate.peak(),
                rate.monthly(estimator.counts().scale().peakFactor()));
    }

    /** What some patterns take of some tables and indexes each second. */
    static Units peakOn(List<PatternForecast> patterns, List<Source> sources) {
        return Units.sum(patterns.stream()
                .flatMap(pattern ->
                        sources.stream().map(source -> pattern.callOn(source).times(pattern.perSecond()))));
    }

    public String name() {
        return program.name();
    }

    /** The input without which it is left out of the load and the bill, if any. */
    public Optional<String> missing() {
        return call.missing()
                .or(() -> Optional.of(Inputs.rateOf(name()))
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
