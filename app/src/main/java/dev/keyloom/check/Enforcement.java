package dev.keyloom.check;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Writing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * What in the design makes a constraint true.
 *
 * @param how the key or the condition that does, or why none does
 */
public record Enforcement(boolean enforced, String how) {
    public static Enforcement of(Constraint constraint, Mapping mapping, Review review) {
        var parts = new ArrayList<Enforcement>();
        if (!constraint.unique().isEmpty() || !constraint.many().isEmpty()) {
            parts.add(
                    mapping.hasTable() && mapping.keys().covers(mapping.table().key())
                            ? byKey(constraint, mapping, review)
                            : new Enforcement(false, "No key enforces it yet"));
        }
        if (!constraint.holds().isEmpty()) {
            parts.add(byTest(constraint.holds(), mapping, review));
        }
        return parts.isEmpty()
                ? new Enforcement(false, "Only in words, so not checked")
                : new Enforcement(
                        parts.stream().allMatch(Enforcement::enforced),
                        parts.stream().map(Enforcement::how).collect(joining(". ")));
    }

    /** Only a put has the whole item to test. An update must bring a condition of its own. */
    private static Enforcement byTest(String holds, Mapping mapping, Review review) {
        List<String> tested;
        try {
            tested = ExpressionReader.condition(holds).attributes();
            tested.forEach(mapping::require);
        } catch (DesignException fault) {
            return new Enforcement(false, "Not checked: " + fault.getMessage());
        }
        List<String> careless = patternsWith(
                review,
                mapping,
                update -> !Collections.disjoint(update.step().changes().attributes(), tested)
                        && Collections.disjoint(update.condition().attributes(), tested));
        return new Enforcement(
                careless.isEmpty(),
                "Each put first tests " + holds
                        + (careless.isEmpty()
                                ? ""
                                : ", but " + Wording.list(careless) + " can break it, having no condition on "
                                        + Wording.list(tested)));
    }

    private static List<String> patternsWith(Review review, Mapping mapping, Predicate<Writing> test) {
        return review.trials().stream()
                .map(Trial::program)
                .filter(program -> program.instructions().stream()
                        .flatMap(step -> step.parts().stream())
                        .anyMatch(part -> part instanceof Writing write
                                && write.mapping().name().equals(mapping.name())
                                && test.test(write)))
                .map(Program::name)
                .toList();
    }

    private static Enforcement byKey(Constraint constraint, Mapping mapping, Review review) {
        String key = "the key "
                + mapping.table().key().names().stream()
                        .map(name -> mapping.keys().template(name).text())
                        .collect(joining(" / "));
        if (constraint.unique().isEmpty()) {
            List<String> others = beyond(constraint.many(), mapping);
            return others.isEmpty()
                    ? new Enforcement(false, "Not possible: " + key + " has room for only one")
                    : new Enforcement(
                            true, "Allowed by " + key + ", in which " + Wording.list(others) + " tells them apart");
        }
        List<String> others = beyond(constraint.unique(), mapping);
        if (!others.isEmpty()) {
            return new Enforcement(false, "Not enforced: " + key + " lets two differ only in " + Wording.list(others));
        }
        Expression absent = new Expression.Not(new Expression.ItemExists());
        List<String> guarded =
                patternsWith(review, mapping, put -> put.condition().conjuncts().contains(absent));
        return new Enforcement(
                true,
                "Enforced by " + key
                        + (guarded.isEmpty() ? "" : ", and the condition \"absent\" in " + Wording.list(guarded)));
    }

    private static List<String> beyond(List<String> attributes, Mapping mapping) {
        return mapping.keyInputs().stream()
                .filter(name -> !attributes.contains(name))
                .toList();
    }
}
