package dev.keyloom.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the whole model's production figures are measured against.
 *
 * @param horizonMonths how far ahead the entities' counts lie
 * @param provisioned whether DynamoDB is paid by capacity, and not on demand
 * @param prices those that differ from the list, by their ids
 */
@RecordBuilder
public record Scale(
        Optional<BigDecimal> horizonMonths,
        Optional<BigDecimal> peakToAverage,
        Optional<BigDecimal> warnFrom,
        Optional<BigDecimal> frequent,
        boolean provisioned,
        String pricesDate,
        Map<String, BigDecimal> prices,
        String description)
        implements ScaleBuilder.With {
    public static final Scale UNKNOWN =
            new Scale(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false, "", Map.of(), "");

    public Scale {
        prices = Collections.unmodifiableMap(new TreeMap<>(prices));
    }

    /** The peak over the average. Traffic is flat unless it is declared not to be. */
    public double peakFactor() {
        return Math.max(1, peakToAverage.map(BigDecimal::doubleValue).orElse(1.0));
    }

    /** The share of a limit from which there is too little room for a bad day. */
    public double warningShare() {
        return warnFrom.map(BigDecimal::doubleValue).orElse(0.7);
    }

    /** The calls a second from which a pattern counts as frequent. */
    public double frequentFrom() {
        return frequent.map(BigDecimal::doubleValue).orElse(1.0);
    }

    public double priceOf(Price price) {
        return prices.getOrDefault(price.id(), price.listed()).doubleValue();
    }

    /** With one price changed, or without an amount as it is listed. */
    public Scale withPrice(Price price, Optional<BigDecimal> amount) {
        var changed = new HashMap<>(prices);
        changed.compute(price.id(), (_, _) -> amount.orElse(null));
        return withPrices(changed);
    }
}
