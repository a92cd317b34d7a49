package dev.keyloom.forecast.shape;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A number of items that differs from call to call. Costs round up, so their mean is not the cost of the mean. */
public record Mix(List<Case> cases) {
    /** The weights add up to 1. */
    public record Case(double weight, double amount) {}

    public static Mix of(double amount) {
        return new Mix(List.of(new Case(1, amount)));
    }

    public Mix map(DoubleUnaryOperator change) {
        return new Mix(cases.stream()
                .map(each -> new Case(each.weight(), change.applyAsDouble(each.amount())))
                .toList());
    }

    public Mix times(double factor) {
        return map(amount -> amount * factor);
    }

    public double mean() {
        return cases.stream().mapToDouble(each -> each.weight() * each.amount()).sum();
    }

    /** Items are whole, so 2.5 of them are 2 in half of the calls and 3 in the others. */
    public double meanOf(DoubleUnaryOperator cost) {
        return cases.stream()
                .mapToDouble(each -> {
                    double whole = Math.floor(each.amount());
                    double part = each.amount() - whole;
                    return each.weight()
                            * ((1 - part) * cost.applyAsDouble(whole) + part * cost.applyAsDouble(whole + 1));
                })
                .sum();
    }

    public double most() {
        return cases.stream().mapToDouble(Case::amount).max().orElse(0);
    }
}
