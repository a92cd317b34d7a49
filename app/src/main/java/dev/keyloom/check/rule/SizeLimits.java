package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.SizeLimit;
import dev.keyloom.model.Model;
import dev.keyloom.model.Scale;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.reshape.UnEmbed;
import java.util.List;
import java.util.stream.Stream;

/** Collections and embedded lists that grow towards a limit. */
final class SizeLimits {
    private SizeLimits() {}

    static Stream<Finding> in(Design design) {
        return Stream.concat(
                        design.forecast().limits().stream()
                                .filter(limit ->
                                        limit.share() >= design.model().scale().warningShare())
                                .map(limit -> {
                                    Mapping mapping = design.mappings().require(limit.entity());
                                    if (countsWhatExpired(limit, mapping, design)) {
                                        return Finding.notChecked(
                                                Subject.OfEntity.whole(mapping),
                                                "The size of its largest collection",
                                                "a count that its creates can reach before the items expire");
                                    }
                                    if (restsOnSkew(limit, mapping, design)) {
                                        return Finding.notChecked(
                                                Subject.OfEntity.whole(mapping),
                                                "The size of its largest collection",
                                                "the largest number of children of one parent");
                                    }
                                    Rule rule = mapping.embedding().isPresent()
                                            ? Rule.UNBOUNDED_LIST
                                            : mapping.table().container().isPresent()
                                                    ? Rule.LOGICAL_PARTITION_LIMIT
                                                    : Rule.LSI_COLLECTION_LIMIT;
                                    return Finding.of(
                                                    rule,
                                                    limit.share() > 1,
                                                    Subject.OfEntity.whole(mapping),
                                                    "%s grows to %s of its limit, past which writes are refused"
                                                            .formatted(limit.what(), Wording.percent(limit.share())))
                                            .shownBy(limit.text())
                                            .withCause(rule == Rule.UNBOUNDED_LIST ? "list of " + mapping.name() : "");
                                }),
                        design.links()
                                .filter(link -> link.embeds()
                                        && link.relation().max().isEmpty()
                                        && !link.child()
                                                .embedding()
                                                .orElseThrow()
                                                .isSingle())
                                .map(link -> Finding.warning(
                                                Rule.UNBOUNDED_LIST,
                                                Subject.OfEntity.whole(link.child()),
                                                "%s.%s has no maximum, and an item holds %s at most"
                                                        .formatted(
                                                                link.parent().name(),
                                                                link.relation().embedded(),
                                                                Wording.bytes(design.model()
                                                                        .target()
                                                                        .largestItem())))
                                        .withCause("list of " + link.child().name())))
                .map(finding -> finding.rule() == Rule.UNBOUNDED_LIST
                        ? finding.mendedBy(new Fix(
                                "Un-embed it", new UnEmbed(finding.subject().label())::applyTo))
                        : finding);
    }

    /** No more items are stored at once than the declared creates put in the time that one is kept. */
    private static boolean countsWhatExpired(SizeLimit limit, Mapping mapping, Design design) {
        Mapping written = design.mappings().find(mapping.entity().viewOf()).orElse(mapping);
        return mapping.embedding().isEmpty()
                && Double.isFinite(mapping.daysKept())
                && !fills(limit, mapping, design.inDays(mapping.daysKept(), design.creationsOf(written)), design);
    }

    private static boolean fills(SizeLimit limit, Mapping mapping, double created, Design design) {
        return limit.share() * Math.min(1, created / design.counts().of(mapping))
                >= design.model().scale().warningShare();
    }

    /** A parent with much of the traffic has as much of the data only if the declared creates can put it there. */
    private static boolean restsOnSkew(SizeLimit limit, Mapping mapping, Design design) {
        Scale scale = design.model().scale();
        Model even = design.withoutSkew();
        if (even.equals(design.model())) {
            return false;
        }
        return !fills(limit, mapping, design.untilHorizon(design.creationsOf(mapping)), design)
                && Forecast.of(even.withPatterns(List.of())).limits().stream()
                        .noneMatch(other ->
                                other.entity().equals(limit.entity()) && other.share() >= scale.warningShare());
    }
}
