package dev.keyloom.check.rule;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Program;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs every rule. */
public final class Rules {
    private static final List<Function<Design, Stream<Finding>>> ALL = List.of(
            KeyCollision::in,
            KeyNotUnique::in,
            DelimiterInValue::in,
            PrefixBleed::in,
            RangeBoundCutoff::in,
            MutableKey::in,
            InvalidKeyValue::in,
            MissingKeyAttribute::in,
            Ordering::in,
            MissingCompositeIndex::in,
            UnknownToCaller::in,
            FullScan::in,
            HeavyFilter::in,
            FanOut::in,
            MissingProjection::in,
            QueryForPointRead::in,
            UnusedIndex::in,
            LargeRead::in,
            MissingCondition::in,
            Uniqueness::in,
            LostUpdate::in,
            NonIdempotentCounter::in,
            StaleIndexRead::in,
            HotKeys::in,
            TooLittleThroughput::in,
            SizeLimits::in,
            GrowingList::in,
            TransactionTooLarge::in,
            TransactionSameItem::in,
            TransactionCrossPartition::in,
            WriteAmplification::in,
            CopyNotPropagated::in,
            VolatileCopy::in,
            FeedMissesDeletes::in,
            CountNotTransactional::in,
            OrphanedChildren::in,
            CompiledStatement::notesOn,
            Rules::missingInputs);

    private Rules() {}

    public static Stream<Finding> findIn(Design design) {
        return ALL.stream().flatMap(rule -> rule.apply(design)).map(finding -> withoutIdleFix(finding, design));
    }

    /** An edit of a step does nothing to the statement that the step stands for. */
    private static Finding withoutIdleFix(Finding finding, Design design) {
        return design.statementAt(finding.subject()).isEmpty()
                ? finding
                : finding.withFix(finding.fix()
                        .filter(fix -> !fix.edit().apply(design.model()).equals(design.model())));
    }

    /** One finding for each cause, under its most specific rule, and the gravest first. */
    public static List<Finding> byCause(Stream<Finding> findings) {
        return findings
                .collect(groupingBy(
                        finding -> finding.cause().isEmpty() ? new Object() : finding.cause(),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(same -> {
                    Finding first = Collections.min(same, Comparator.comparing(Finding::rule));
                    return first.withSeverity(same.stream()
                                    .map(Finding::severity)
                                    .min(Comparator.naturalOrder())
                                    .orElseThrow())
                            .withFix(first.fix()
                                    .or(() -> same.stream()
                                            .filter(other -> other.rule() == first.rule())
                                            .flatMap(other -> other.fix().stream())
                                            .findFirst()))
                            .withConsequences(same.stream()
                                    .flatMap(
                                            each -> Stream.concat(Stream.of(each.rule()), each.consequences().stream()))
                                    .filter(rule -> rule != first.rule())
                                    .distinct()
                                    .toList());
                })
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    /** The cause of all that keeps a pattern from running. */
    public static String obstacleOf(Program program) {
        return "cannot run " + program.name();
    }

    /** The cause of all that a condition on a pattern's write of an entity would prevent. */
    static String unconditional(Program program, Mapping written) {
        return "unconditional " + List.of(program.name(), written.name());
    }

    /** The cause of all that makes a read dear. */
    static String readsTooMuch(Program program) {
        return "reads too much " + program.name();
    }

    /** The cause of all that lets some entities' items have one key. */
    public static String sameKeyOf(Stream<String> entities) {
        return "same key " + entities.distinct().sorted().toList();
    }

    private static Stream<Finding> missingInputs(Design design) {
        return Stream.concat(
                design.forecast().patterns().stream()
                        .filter(pattern -> pattern.program().canRun())
                        .flatMap(pattern -> pattern
                                .missing()
                                .map(input -> Finding.notChecked(Use.subjectOf(pattern.program()), "Its cost", input))
                                .stream()),
                design.forecast().storage().stream()
                        .filter(storage -> storage.source().index() == null
                                && !storage.missing().isEmpty())
                        .map(storage -> Finding.notChecked(
                                new Subject.OfSource(storage.source()), "Its size", Wording.list(storage.missing()))));
    }
}
