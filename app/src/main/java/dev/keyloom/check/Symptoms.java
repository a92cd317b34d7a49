package dev.keyloom.check;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Intent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One cause gives one finding. A counterexample or a failed example that a rule's finding explains only joins that finding. */
record Symptoms(Model design) {
    private static final Set<Rule> OF_READS = EnumSet.of(
            Rule.KEY_COLLISION,
            Rule.KEY_NOT_UNIQUE,
            Rule.DELIMITER_IN_VALUE,
            Rule.PREFIX_BLEED,
            Rule.UNPADDED_NUMBER,
            Rule.UNSORTABLE_DATE,
            Rule.RANGE_BOUND_CUTOFF,
            Rule.MISSING_KEY_ATTRIBUTE,
            Rule.INVALID_PATTERN,
            Rule.UNSERVED_PATTERN,
            Rule.WRONG_ORDER,
            Rule.WRONG_RESULT,
            Rule.MISSING_PROJECTION);
    private static final Set<Rule> OF_WRITES = EnumSet.of(
            Rule.KEY_COLLISION,
            Rule.KEY_NOT_UNIQUE,
            Rule.MUTABLE_KEY,
            Rule.LOST_UPDATE,
            Rule.MISSING_CONDITION,
            Rule.UNIQUENESS_NOT_ENFORCED,
            Rule.NON_IDEMPOTENT_COUNTER,
            Rule.COPY_NOT_PROPAGATED,
            Rule.FEED_MISSES_DELETES,
            Rule.COUNT_NOT_TRANSACTIONAL);

    /** The gravest first, and among those the most specific. */
    List<Finding> joined(List<Finding> reasoned, List<Finding> proved) {
        var all = new ArrayList<>(reasoned);
        proved.forEach(shown ->
                design.pattern(shown.subject().label()).ifPresent(pattern -> addCounterexample(shown, pattern, all)));
        for (Finding failed : all.stream()
                .filter(finding -> finding.rule() == Rule.FAILED_EXAMPLE || finding.rule() == Rule.UNSERVED_PATTERN)
                .toList()) {
            // A warning or a waiver must not hide what fails.
            all.stream()
                    .filter(known -> keepsFromRunning(known, failed)
                            || (failed.rule() == Rule.FAILED_EXAMPLE && breaksExamples(known, failed)))
                    .filter(known ->
                            known.isError() && design.waivers().stream().noneMatch(known::isWaivedBy))
                    .findFirst()
                    .ifPresent(cause -> {
                        all.remove(failed);
                        all.set(
                                all.indexOf(cause),
                                cause.withEvidence(Lists.plus(cause.evidence(), asEvidence(failed, cause)))
                                        .withConsequences(
                                                Stream.concat(cause.consequences().stream(), Stream.of(failed.rule()))
                                                        .distinct()
                                                        .toList()));
                    });
        }
        // Two actions of one transaction can be at fault in the same words.
        record Words(Rule rule, Subject subject, String message, List<String> evidence) {}
        var said = new HashSet<Words>();
        return all.stream()
                .filter(finding ->
                        said.add(new Words(finding.rule(), finding.subject(), finding.message(), finding.evidence())))
                .sorted(Comparator.comparing(Finding::severity).thenComparing(Finding::rule))
                .toList();
    }

    private void addCounterexample(Finding shown, AccessPattern pattern, List<Finding> all) {
        all.stream()
                .filter(known -> shown.severity() != Finding.Severity.NOTE && explains(known, shown, pattern))
                .min(Comparator.comparing((Finding known) -> known.rule() != shown.rule())
                        .thenComparing(known -> !isOfAttributeIn(known, shown)))
                .ifPresentOrElse(
                        known -> {
                            if (known.witnesses().isEmpty()) {
                                all.set(
                                        all.indexOf(known),
                                        known.withWitnesses(shown.witnesses())
                                                .withEvidence(Stream.concat(
                                                                known.evidence().stream(), shown.evidence().stream())
                                                        .toList()));
                            }
                        },
                        () -> all.add(shown));
    }

    /** Where several copies or counts are at fault, a counterexample belongs to the one that it names. */
    private static boolean isOfAttributeIn(Finding known, Finding shown) {
        return known.subject() instanceof Subject.OfEntity(var entity, var _, String attribute)
                && (shown.message() + " ").contains(" " + entity + "." + attribute + " ");
    }

    private boolean explains(Finding known, Finding shown, AccessPattern pattern) {
        boolean isNear = switch (known.subject()) {
            case Subject.OfPattern(var name, var _, var _) -> name.equals(pattern.name());
            case Subject.OfEntity(var entity, var _, var _) ->
                pattern.entities().contains(entity)
                        || isOfAttributeIn(known, shown)
                        || shown.witnesses().stream().anyMatch(witness -> standsFor(witness.entity(), entity));
            case Subject.OfSource _, Subject.OfItem _ -> false;
        };
        return isNear && (OF_READS.contains(shown.rule()) ? OF_READS : OF_WRITES).contains(known.rule());
    }

    private boolean standsFor(String shown, String entity) {
        return shown.equals(entity)
                || design.entity(shown)
                        .filter(view -> view.viewOf().equals(entity))
                        .isPresent();
    }

    private static String asEvidence(Finding failed, Finding cause) {
        return cause.subject() instanceof Subject.OfPattern
                ? failed.message()
                : failed.subject().label() + ": " + failed.message();
    }

    /** Nothing runs on a table that is refused, or with a template that cannot be read. */
    private boolean keepsFromRunning(Finding known, Finding failed) {
        return switch (known.subject()) {
            case Subject.OfEntity(var entity, var key, var _) ->
                known.rule() == Rule.INVALID_ENTITY
                        && failed.rule() == Rule.UNSERVED_PATTERN
                        && failed.message().contains(entity + " has ")
                        && failed.message().endsWith(" template for " + key);
            case Subject.OfSource(var source) ->
                known.rule() == Rule.INVALID_TABLE
                        && source.index() == null
                        && failed.rule() == Rule.FAILED_EXAMPLE
                        && design.entities().stream()
                                .anyMatch(entity -> touches(failed.subject().label(), entity.name())
                                        && design.tableOf(entity)
                                                .filter(table -> table.name().equals(source.table()))
                                                .isPresent());
            default -> false;
        };
    }

    private boolean breaksExamples(Finding known, Finding failed) {
        String pattern = failed.subject().label();
        boolean losesItems = known.rule() == Rule.KEY_NOT_UNIQUE || known.rule() == Rule.KEY_COLLISION;
        boolean isNear = switch (known.subject()) {
            case Subject.OfPattern(var name, var _, var _) -> name.equals(pattern);
            case Subject.OfEntity(var entity, var _, var _) -> losesItems && touches(pattern, entity);
            case Subject.OfItem item -> losesItems && touches(pattern, item.label());
            case Subject.OfSource _ -> false;
        };
        return isNear && (OF_READS.contains(known.rule()) || OF_WRITES.contains(known.rule()));
    }

    /** A write of a child also checks or counts in its parents. */
    private boolean touches(String name, String entity) {
        return design.pattern(name)
                .filter(pattern -> pattern.entities().contains(entity)
                        || (pattern.intent()
                                        .filter(intent -> intent.kind() != Intent.Kind.READ)
                                        .isPresent()
                                && pattern.entities().stream()
                                        .flatMap(child -> design.entity(child).stream())
                                        .flatMap(child -> child.allRelations().stream())
                                        .anyMatch(relation -> relation.to().equals(entity))))
                .isPresent();
    }
}
