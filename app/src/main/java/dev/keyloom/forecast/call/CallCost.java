package dev.keyloom.forecast.call;

import java.util.List;
import java.util.Optional;

/**
 * One call of a pattern in production, with what the feed does about it.
 *
 * @param assumptions what was taken for an input that is not declared
 * @param missing the input without which it cannot be judged, if any. It then has no touches
 */
public record CallCost(List<Touch> touches, List<String> assumptions, Optional<String> missing) {
    /** Charges that differ by more than this factor are not of the same work. */
    private static final double LIKE = 1.5;

    /** What the caller waits for. */
    public Units own() {
        return Units.sum(
                touches.stream().filter(touch -> touch.handler().isEmpty()).map(Touch::units));
    }

    public Units byFeed() {
        return Units.sum(
                touches.stream().filter(touch -> !touch.handler().isEmpty()).map(Touch::units));
    }

    /** Whether a call that took so many units must have done other work than this one. */
    public boolean isUnlike(double units) {
        double own = own().total();
        return own > 0 && Math.max(own, units) > LIKE * Math.min(own, units);
    }

    static CallCost lacking(String input) {
        return new CallCost(List.of(), List.of(), Optional.of(input));
    }
}
