package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.model.Model;
import dev.keyloom.model.Price;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.store.cosmos.cost.RequestUnits;
import dev.keyloom.store.dynamo.cost.Capacity;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets the price of rewriting a parent's copies against that of reading the parent with each child. */
final class VolatileCopy {
    /** A second. A source that seldom changes takes very many copies to cause them. */
    private static final int MANY_WRITES = 100;

    private VolatileCopy() {}

    static Stream<Finding> in(Design design) {
        return Design.each(Copy.allIn(design), copy -> {
            Mapping child = copy.link().child();
            double changes = copy.changes(design)
                    .mapToDouble(use -> design.forecastOf(use.program()).perSecond())
                    .sum();
            double copies = design.counts().childrenBy(copy.link()).mean();
            double reads = design.uses(Reading.class)
                    .filter(use -> !use.program().writes())
                    .mapToDouble(use -> design.forecastOf(use.program()).perSecond()
                            * use.part().lookups().stream()
                                    .filter(lookup -> lookup.mapping().equals(child)
                                            || child.embedding()
                                                    .filter(inside ->
                                                            inside.host().equals(lookup.mapping()))
                                                    .isPresent())
                                    .limit(1)
                                    .mapToDouble(lookup -> lookup.where()
                                                    .equalities()
                                                    .keySet()
                                                    .containsAll(copy.link()
                                                            .relation()
                                                            .by())
                                            ? 1
                                            : Math.min(
                                                    design.selectivity()
                                                            .matching(lookup.mapping(), lookup.where())
                                                            .mean(),
                                                    use.part().step().limit().orElse(Integer.MAX_VALUE)))
                                    .sum())
                    .sum();
            double written = changes * copies;
            return Optional.of(copy)
                    .filter(_ ->
                            (changes >= design.model().scale().frequentFrom() || (written >= MANY_WRITES && reads > 0))
                                    && written * readsAWriteCosts(design.model()) > reads)
                    .map(_ -> Finding.warning(
                                    Rule.VOLATILE_COPY,
                                    copy.subject(),
                                    "%s changes so often that its copies cost more than the reads that they save"
                                            .formatted(copy.source()))
                            .withCause("volatile " + child.name() + "."
                                    + copy.attribute().name())
                            .shownBy(
                                    "One change causes %s writes, which makes %s a second, to save %s reads"
                                            .formatted(
                                                    Wording.amount(copies),
                                                    Wording.amount(written),
                                                    Wording.amount(reads)),
                                    "A write costs as much as %s reads"
                                            .formatted(Wording.amount(readsAWriteCosts(design.model())))));
        });
    }

    /** Of small items. */
    private static double readsAWriteCosts(Model model) {
        return switch (model.target()) {
            case DYNAMODB ->
                Capacity.write(1)
                        * model.scale().priceOf(Price.WRITE_UNITS)
                        / (Capacity.read(1, false) * model.scale().priceOf(Price.READ_UNITS));
            case COSMOS ->
                RequestUnits.replace(1, 1).units() / RequestUnits.read(1).units();
        };
    }
}
