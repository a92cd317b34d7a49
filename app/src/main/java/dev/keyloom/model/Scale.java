package dev.keyloom.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What the whole model's production figures are measured against.
 *
 * @param horizonMonths how far ahead the entities' counts lie
 */
@RecordBuilder
public record Scale(Optional<BigDecimal> horizonMonths, Optional<BigDecimal> peakToAverage, String description)
        implements ScaleBuilder.With {
    public static final Scale UNKNOWN = new Scale(Optional.empty(), Optional.empty(), "");
}
