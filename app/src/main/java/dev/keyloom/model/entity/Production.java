package dev.keyloom.model.entity;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How much of an entity there will be. It is declared, and never guessed from the sample.
 *
 * @param count the items at the horizon
 * @param bytes a whole item's size
 * @param keptDays after how long its items expire
 * @param hottestShare the share of traffic that goes to the busiest one
 * @param zipf the exponent by which traffic falls with an item's rank, if there is no one celebrity
 */
@RecordBuilder
public record Production(
        Optional<BigDecimal> count,
        Optional<BigDecimal> bytes,
        Optional<BigDecimal> keptDays,
        Optional<BigDecimal> hottestShare,
        Optional<BigDecimal> zipf,
        String hottestDescription)
        implements ProductionBuilder.With {
    public static final Production UNKNOWN = new Production(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), "");

    /** The first ranks are added up, and the rest integrated. */
    private static final int RANKS_ADDED = 200;

    /** The busiest one's share among so many, if it has more than the others. */
    public OptionalDouble skewAmong(double items) {
        return hottestShare
                .map(BigDecimal::doubleValue)
                .or(() -> zipf.map(exponent -> 1 / harmonic(items, exponent.doubleValue())))
                .filter(share -> share > 1 / items)
                .map(OptionalDouble::of)
                .orElse(OptionalDouble.empty());
    }

    /** The weights of the first so many ranks together. */
    public static double harmonic(double ranks, double exponent) {
        double first = IntStream.rangeClosed(1, (int) Math.min(ranks, RANKS_ADDED))
                .mapToDouble(rank -> Math.pow(rank, -exponent))
                .sum();
        double from = RANKS_ADDED + 0.5;
        double to = Math.max(from, ranks + 0.5);
        return first
                + (exponent == 1
                        ? Math.log(to / from)
                        : (Math.pow(to, 1 - exponent) - Math.pow(from, 1 - exponent)) / (1 - exponent));
    }
}
