package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.run.pattern.Writing;
import java.util.function.Predicate;
import java.util.stream.Stream;

final class NonIdempotentCounter {
    private NonIdempotentCounter() {}

    static Stream<Finding> in(Design design) {
        return Design.each(
                design.uses(Writing.class),
                use -> use.part()
                        .addedTo()
                        .map(use.part().mapping()::require)
                        .filter(amount -> amount.type() == AttributeType.NUMBER
                                && !amount.is(Attribute.Trait.APPROXIMATE)
                                && !amount.is(Attribute.Trait.VERSION)
                                && amount.copies().isEmpty()
                                && !isApartFromItsChild(amount, use))
                        .filter(_ -> !(use.program()
                                                        .instructions()
                                                        .get(use.position())
                                                        .step()
                                                instanceof RequestGroup group
                                        && group.token())
                                && Use.allIn(use.program(), Writing.class)
                                        .filter(earlier -> earlier.position() <= use.position())
                                        .map(Use::part)
                                        .noneMatch(NonIdempotentCounter::failsWhenRepeated))
                        .findFirst()
                        .map(amount -> Finding.warning(
                                        Rule.NON_IDEMPOTENT_COUNTER,
                                        use.subject(),
                                        "%s adds to %s again"
                                                .formatted(
                                                        use.program()
                                                                        .pattern()
                                                                        .on()
                                                                        .isEmpty()
                                                                ? "A retry after a lost answer"
                                                                : "A change that the feed tells twice",
                                                        amount.name()))
                                .shownBy("No condition fails the second time, so 7 + 1 ends at 9")
                                .withCause(causeOf(use))
                                .mendedBy(Fix.inAttribute(
                                        "Declare it approximate",
                                        use.part().mapping().name(),
                                        amount.name(),
                                        old -> old.with(Attribute.Trait.APPROXIMATE, true)))));
    }

    /** That has a finding of its own, and the transaction that mends it stops a retry as well. */
    private static boolean isApartFromItsChild(Attribute amount, Use<Writing> use) {
        Predicate<Writing> isOfChild = write -> write.step().kind() != Request.Kind.UPDATE
                && amount.counts()
                        .filter(count -> count.kept() == Duplicate.Upkeep.TRANSACTION
                                && count.owner().equals(write.mapping().name()))
                        .isPresent();
        return use.program().parts(Writing.class).anyMatch(isOfChild)
                && use.together().noneMatch(isOfChild);
    }

    /** The condition that a create lacks would stop its retry as well. */
    private static String causeOf(Use<Writing> use) {
        return use.together()
                .filter(write -> write.step().kind() == Request.Kind.PUT
                        && write.condition().isAlways())
                .findFirst()
                .map(put -> Rules.unconditional(use.program(), put.mapping()))
                .orElse("");
    }

    /** Whether a write undoes what its own condition asks for. */
    private static boolean failsWhenRepeated(Writing write) {
        return write.etag().isPresent()
                || switch (write.step().kind()) {
                    case PUT ->
                        write.condition().conjuncts().contains(new Expression.Not(new Expression.ItemExists()))
                                || !write.condition().attributes().isEmpty();
                    case DELETE -> !write.condition().isAlways();
                    case UPDATE ->
                        write.condition().conjuncts().stream()
                                .anyMatch(test -> test.attributes().stream()
                                        .anyMatch(name -> (write.set().containsKey(name)
                                                        && write.addedTo().noneMatch(name::equals))
                                                || write.step()
                                                        .changes()
                                                        .remove()
                                                        .contains(name)
                                                || (write.addedTo().anyMatch(name::equals)
                                                        && (test.equalities().containsKey(name)
                                                                || test
                                                                        instanceof
                                                                        Expression.Not(Expression.Contains _)))));
                    case CHECK, GET, QUERY, SCAN -> false;
                };
    }
}
