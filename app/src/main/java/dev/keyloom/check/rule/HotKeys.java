package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.forecast.HotKey;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.experiment.ShardAdvice;
import dev.keyloom.forecast.shape.Buckets;
import dev.keyloom.generate.Census;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Key;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A key near or over the limit of a partition, under the rule that says most about why. */
final class HotKeys {
    /** As a share of the key's load. */
    private static final double WORTH_NAMING = 0.01;

    private static final int FEW = 100;

    private HotKeys() {}

    static Stream<Finding> in(Design design) {
        return Design.each(
                design.forecast().hotKeys().stream()
                        .filter(key -> key.load() >= design.model().scale().warningShare()),
                key -> {
                    List<Rule> rules = rulesFor(key, design);
                    Target target = design.model().target();
                    return Optional.of(Finding.of(
                                    rules.getFirst(),
                                    key.load() > 1,
                                    Subject.OfPattern.whole(key.patterns().getFirst()),
                                    "%s of a partition's limit goes to %s%s at the peak: %s"
                                            .formatted(
                                                    Wording.percent(key.load()),
                                                    key.label(),
                                                    key.source().index() instanceof String index ? " in " + index : "",
                                                    key.perSecond().text(target, "/s")))
                            .withConsequences(rules.subList(1, rules.size()))
                            .withEvidence(Stream.concat(
                                            Stream.of(rules.getFirst().summary()),
                                            key.causes().stream()
                                                    .filter(cause ->
                                                            cause.perSecond().total()
                                                                    >= WORTH_NAMING
                                                                            * key.perSecond()
                                                                                    .total())
                                                    .map(cause -> "%s: %s, %s of its traffic, by %s"
                                                            .formatted(
                                                                    cause.pattern(),
                                                                    cause.perSecond()
                                                                            .text(target, "/s"),
                                                                    Wording.percent(cause.touch()
                                                                            .collection()
                                                                            .orElseThrow()
                                                                            .share()),
                                                                    cause.touch()
                                                                            .label())))
                                    .toList())
                            .withFix(Optional.of(key)
                                    .filter(_ ->
                                            key.causes().getFirst().perSecond().write() > 0)
                                    .map(_ -> new Fix(
                                            "Shard it",
                                            model -> ShardAdvice.of(design.forecast(), key)
                                                    .map(advice -> advice.step()
                                                            .apply(advice.recommended())
                                                            .applyTo(model))
                                                    .orElseThrow(() -> new EditRefusedException(
                                                            "No shard would relieve " + key.label()))))));
                });
    }

    private static List<Rule> rulesFor(HotKey key, Design design) {
        Touch main = key.causes().getFirst().touch();
        Mapping mapping = main.mapping();
        Key keys = mapping.table().keyOf(main.source());
        List<KeyTemplate.Placeholder> parts = Buckets.placing(mapping, keys.partition()).stream()
                .flatMap(name -> mapping.keys().template(name).placeholders().stream())
                .toList();
        Predicate<KeyTemplate.Placeholder> isTime = part -> part.format() instanceof Format.DateParts
                || mapping.require(part.attribute()).isDay();
        Predicate<KeyTemplate.Placeholder> isFew =
                part -> mapping.require(part.attribute()).constant().isPresent()
                        || namesOneOfFew(part.attribute(), mapping, design.mappings())
                        || (mapping.require(part.attribute()).type() != AttributeType.SHARD
                                && Census.valuesOf(mapping.require(part.attribute())) <= FEW);
        boolean isIndex = key.source().index() != null;
        var rules = new ArrayList<Rule>();
        BiConsumer<Rule, Boolean> add = (rule, holds) -> {
            if (holds) {
                rules.add(rule);
            }
        };
        add.accept(
                Rule.SHARDS_SHARE_PARTITION,
                mapping.keys().attributesIn(keys.sort()).stream()
                                .anyMatch(name -> mapping.require(name).type() == AttributeType.SHARD)
                        && parts.stream()
                                .noneMatch(part ->
                                        mapping.require(part.attribute()).type() == AttributeType.SHARD));
        // Cosmos DB limits a partition as a whole, so reads of one document are no worse than of many.
        add.accept(
                Rule.HOT_ITEM,
                key.item().isPresent()
                        && (mapping.table().container().isEmpty()
                                || main.units().write() > 0));
        add.accept(
                Rule.TIME_BASED_KEY,
                parts.stream().anyMatch(isTime) && parts.stream().allMatch(isTime.or(isFew)));
        add.accept(Rule.HOT_INDEX_PARTITION, isIndex);
        add.accept(Rule.LOW_CARDINALITY_KEY, parts.stream().allMatch(isFew));
        add.accept(Rule.HOT_PARTITION, !isIndex);
        return rules;
    }

    /** Whether it holds a parent of which there are few, and none busier than the others. */
    private static boolean namesOneOfFew(String attribute, Mapping mapping, Mappings mappings) {
        return mappings.parentsOf(mapping).stream()
                .filter(link -> link.relation().by().contains(attribute))
                .map(link -> link.parent().entity().production())
                .anyMatch(parents -> parents.hottestShare().or(parents::zipf).isEmpty()
                        && parents.count()
                                .filter(count -> count.doubleValue() <= FEW)
                                .isPresent());
    }
}
