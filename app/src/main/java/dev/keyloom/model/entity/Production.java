package dev.keyloom.model.entity;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * How much of an entity there will be. It is declared, and never guessed from the sample.
 *
 * @param count the items at the horizon
 * @param bytes a whole item's size
 * @param hottestShare the share of traffic that goes to the busiest one
 */
@RecordBuilder
public record Production(
        Optional<BigDecimal> count,
        Optional<BigDecimal> bytes,
        Optional<BigDecimal> hottestShare,
        String hottestDescription)
        implements ProductionBuilder.With {
    public static final Production UNKNOWN = new Production(Optional.empty(), Optional.empty(), Optional.empty(), "");
}
