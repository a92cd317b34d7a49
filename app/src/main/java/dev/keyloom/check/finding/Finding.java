package dev.keyloom.check.finding;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Waiver;
import dev.keyloom.model.Wording;
import dev.keyloom.run.sample.Instance;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;

/**
 * A fault of the design.
 *
 * @param evidence what shows it, such as the two items that have one key
 * @param witnesses made-up items that show it
 * @param cause findings that agree in this are one; empty for one that stands alone
 * @param consequences the other rules that its cause breaks
 */
@RecordBuilder
public record Finding(
        Rule rule,
        Severity severity,
        Subject subject,
        String message,
        List<String> evidence,
        List<Witness> witnesses,
        Optional<Fix> fix,
        String cause,
        List<Rule> consequences)
        implements FindingBuilder.With {
    /** The gravest first. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    public static Finding of(Rule rule, boolean isError, Subject subject, String message) {
        return new Finding(
                rule,
                isError ? Severity.ERROR : Severity.WARNING,
                subject,
                message,
                List.of(),
                List.of(),
                Optional.empty(),
                "",
                List.of());
    }

    public static Finding error(Rule rule, Subject subject, String message) {
        return of(rule, true, subject, message);
    }

    public static Finding warning(Rule rule, Subject subject, String message) {
        return of(rule, false, subject, message);
    }

    public static Finding notChecked(Subject subject, String what, String missing) {
        return warning(Rule.NOT_CHECKED, subject, "%s is not checked, for want of %s".formatted(what, missing))
                .withSeverity(Severity.NOTE);
    }

    public Finding shownBy(String... lines) {
        return withEvidence(List.of(lines));
    }

    public Finding mendedBy(Fix mending) {
        return withFix(Optional.of(mending));
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** Its subject, but for items that share a key the template that gave it to them. */
    public Subject placeInDesign() {
        return (rule == Rule.KEY_NOT_UNIQUE || rule == Rule.KEY_COLLISION)
                        && subject instanceof Subject.OfItem(var item, var _)
                        && item.instance() instanceof Instance instance
                ? new Subject.OfEntity(
                        instance.mapping().name(),
                        instance.mapping().table().key().names().getLast(),
                        null)
                : subject;
    }

    /** A rule in a place, whatever the figures. */
    public record Kind(Rule rule, String place) {}

    public Kind kind() {
        return new Kind(rule, subject.label());
    }

    /** The evidence, and then the other rules that its cause breaks. */
    public List<String> details() {
        return consequences.isEmpty()
                ? evidence
                : Lists.plus(
                        evidence,
                        "It also breaks "
                                + Wording.list(
                                        consequences.stream().map(Rule::id).toList()));
    }

    /** The model in which it is accepted. */
    public Model waivedIn(Model model, String reason) {
        if (reason.isBlank()) {
            throw new EditRefusedException("A waiver needs a reason");
        }
        return model.withWaivers(Lists.plus(model.waivers(), new Waiver(rule.id(), subject.label(), reason.strip())));
    }

    public boolean isWaivedBy(Waiver waiver) {
        return waiver.rule().equals(rule.id()) && waiver.subject().equals(subject.label());
    }
}
