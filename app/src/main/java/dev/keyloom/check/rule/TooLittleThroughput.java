package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.forecast.PartitionLoad;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.store.cosmos.container.Throughput;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A container that throttles however well its keys spread the load. */
final class TooLittleThroughput {
    private static final int STEP = 1000;

    private TooLittleThroughput() {}

    /** A hot key comes first, since mending that changes what is needed. */
    static Stream<Finding> in(Design design) {
        double warning = design.model().scale().warningShare();
        return Design.each(
                design.forecast().loads().stream()
                        .filter(load ->
                                load.overall() > 1 && load.keys().stream().allMatch(key -> key.load() < warning)),
                load -> Optional.of(of(load, design)));
    }

    private static Finding of(PartitionLoad load, Design design) {
        Target target = design.model().target();
        long enough = STEP
                * (long) Math.ceil(load.peak().total() / design.model().scale().warningShare() / STEP);
        return Finding.error(
                        Rule.TOO_LITTLE_THROUGHPUT,
                        new Subject.OfSource(load.source()),
                        "The peak takes %s of its throughput: %s"
                                .formatted(
                                        Wording.percent(load.overall()),
                                        load.peak().text(target, "/s")))
                .withEvidence(design.forecast().patterns().stream()
                        .map(pattern -> Map.entry(
                                pattern.name(), pattern.callOn(load.source()).times(pattern.perSecond())))
                        .filter(use -> use.getValue().total() > 0)
                        .sorted(Comparator.comparingDouble(
                                use -> -use.getValue().total()))
                        .limit(3)
                        .map(use -> use.getKey() + ": " + use.getValue().text(target, "/s"))
                        .toList())
                .mendedBy(new Fix(
                        "Give it %s RU/s".formatted(Wording.number(enough)),
                        model -> model.withTable(load.source().table(), table -> withUnits(table, enough))));
    }

    private static Table withUnits(Table table, long units) {
        ContainerOptions options = table.container().orElseThrow();
        return table.withContainer(
                options.withThroughput(new Throughput(options.throughput().mode(), units)));
    }
}
