package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Census;
import dev.keyloom.model.Scale;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Rate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** How many items there are at the horizon, and how parents share their children and their traffic. */
public record Counts(Mappings mappings, Scale scale) {
    public static final double DAYS_A_MONTH = Rate.HOURS_A_MONTH / 24;

    public double of(Mapping mapping) {
        return Census.declared(mapping, mappings).orElseThrow(() -> new CannotJudge("the count of " + mapping.name()));
    }

    public double horizonDays() {
        return DAYS_A_MONTH
                * scale.horizonMonths()
                        .orElseThrow(() -> new CannotJudge("the months to the horizon"))
                        .doubleValue();
    }

    /** The share of an entity's traffic that goes to its busiest item. */
    public double topShareOf(Mapping mapping) {
        Production production = mapping.entity().production();
        return production
                .hottestShare()
                .map(BigDecimal::doubleValue)
                .orElseGet(() -> production.skewAmong(of(mapping)).orElse(1 / Math.max(1, of(mapping))));
    }

    /** The children of the parent that a call is about. The busiest parent has the most. */
    public Mix childrenBy(Mappings.Link link) {
        if (link.child()
                .embedding()
                .filter(inside -> link.embeds() && inside.isSingle())
                .isPresent()) {
            return Mix.of(1);
        }
        double children = of(link.child());
        double parents = Math.max(1, of(link.parent()));
        Production parent = link.parent().entity().production();
        double room = Math.min(children, Census.mostChildrenBy(link, mappings));
        if (link.relation().largest().isEmpty()
                && parent.hottestShare().isEmpty()
                && parent.zipf().isPresent()) {
            return ranked(children, parents, parent.zipf().get().doubleValue()).map(amount -> Math.min(room, amount));
        }
        double first = Math.max(
                children / parents,
                Math.min(
                        room,
                        link.relation()
                                .largest()
                                .map(BigDecimal::doubleValue)
                                .orElseGet(() ->
                                        children * parent.skewAmong(parents).orElse(0))));
        double weight = parents == 1 ? 1 : topShareOf(link.parent());
        return new Mix(List.of(
                new Mix.Case(weight, first),
                new Mix.Case(1 - weight, Math.max(0, children - first) / Math.max(1, parents - 1))));
    }

    /** Ranks are taken together in tiers, each a quarter wider than the one before. */
    private static Mix ranked(double children, double parents, double exponent) {
        var tiers = new ArrayList<Mix.Case>();
        double all = Production.harmonic(parents, exponent);
        for (double from = 0, to = 1; from < parents; from = to, to = Math.min(parents, Math.ceil(1.25 * to))) {
            double share = (Production.harmonic(to, exponent) - Production.harmonic(from, exponent)) / all;
            tiers.add(new Mix.Case(share, children * share / (to - from)));
        }
        return new Mix(tiers);
    }
}
