package dev.keyloom.model.pattern;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * How often a pattern runs.
 *
 * @param perSecond at the peak
 * @param offline whether it is an export or a backfill, for which nobody waits
 */
@RecordBuilder
public record Rate(Optional<BigDecimal> perSecond, Optional<BigDecimal> perMonth, boolean offline)
        implements RateBuilder.With {
    public static final Rate UNKNOWN = new Rate(Optional.empty(), Optional.empty(), false);
}
