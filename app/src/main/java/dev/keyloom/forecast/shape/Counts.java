package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Census;
import dev.keyloom.generate.Fanout;
import dev.keyloom.generate.Makeup;
import dev.keyloom.model.Scale;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Rate;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** How many items there are at the horizon, and how parents share their children and their traffic. */
public record Counts(Mappings mappings, Scale scale) {
    public static final double DAYS_A_MONTH = Rate.HOURS_A_MONTH / 24;

    /** The parents of some ranks, which are taken to be alike, and their share of the calls. */
    private record Tier(double from, double to, double traffic) {}

    public double of(Mapping mapping) {
        return Census.declared(mapping, mappings).orElseThrow(() -> new CannotJudge(Inputs.countOf(mapping.name())));
    }

    public double horizonDays() {
        return DAYS_A_MONTH
                * scale.horizonMonths()
                        .orElseThrow(() -> new CannotJudge(Inputs.HORIZON))
                        .doubleValue();
    }

    /** The days over which an entity's stored items were written. */
    double daysOf(Mapping mapping) {
        return scale.horizonMonths().isEmpty() && Double.isFinite(mapping.daysKept())
                ? mapping.daysKept()
                : Math.min(horizonDays(), mapping.daysKept());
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
        return link.child()
                        .embedding()
                        .filter(inside -> link.embeds() && inside.isSingle())
                        .isPresent()
                ? Mix.of(1)
                : descendantsBy(List.of(link));
    }

    /** The same of an ancestor. An item may know it without having the parent in between. */
    Mix descendantsBy(Ancestry way) {
        Mappings.Link first = way.path().getFirst();
        if (way.path().size() == 1) {
            return childrenBy(first);
        }
        Makeup makeup = Makeup.of(first.child(), mappings);
        return descendantsBy(way.path())
                .times(way.by().stream().mapToDouble(makeup::presenceOf).min().orElse(1) / makeup.presenceOf(first));
    }

    /** The busiest ancestor has the busiest of each generation beneath it. */
    private Mix descendantsBy(List<Mappings.Link> path) {
        List<Fanout> downwards = path.stream().map(this::fanoutOf).toList().reversed();
        DoubleUnaryOperator ofFirst = downwards.stream()
                .<DoubleUnaryOperator>map(fanout -> fanout::childrenOfFirst)
                .reduce(DoubleUnaryOperator.identity(), DoubleUnaryOperator::andThen);
        return new Mix(tiersOf(path.getLast().parent(), downwards.getFirst()).stream()
                .map(tier -> new Mix.Case(
                        tier.traffic(),
                        (ofFirst.applyAsDouble(tier.to()) - ofFirst.applyAsDouble(tier.from()))
                                / (tier.to() - tier.from())))
                .toList());
    }

    private Fanout fanoutOf(Mappings.Link link) {
        return Fanout.of(
                link,
                of(link.child()) * Makeup.of(link.child(), mappings).presenceOf(link),
                Math.max(1, of(link.parent())),
                Census.mostChildrenBy(link, mappings),
                mappings);
    }

    private List<Tier> tiersOf(Mapping parent, Fanout fanout) {
        return switch (fanout) {
            case Fanout.Celebrity(var _, var _, var parents) ->
                parents == 1
                        ? List.of(new Tier(0, 1, 1))
                        : List.of(new Tier(0, 1, topShareOf(parent)), new Tier(1, parents, 1 - topShareOf(parent)));
            case Fanout.Zipf(var exponent, var _, var parents, var _) -> ranked(parents, exponent);
        };
    }

    /** Each tier is a quarter wider than the one before. */
    private static List<Tier> ranked(double parents, double exponent) {
        var tiers = new ArrayList<Tier>();
        double all = Production.harmonic(parents, exponent);
        for (double from = 0, to = 1; from < parents; from = to, to = Math.min(parents, Math.ceil(1.25 * to))) {
            tiers.add(new Tier(
                    from, to, (Production.harmonic(to, exponent) - Production.harmonic(from, exponent)) / all));
        }
        return tiers;
    }
}
