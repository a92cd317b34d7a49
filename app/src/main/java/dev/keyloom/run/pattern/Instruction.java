package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Target;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.store.dynamo.expression.Relation;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A step with its texts read and its keys worked out. */
public sealed interface Instruction permits Reading, Writing, Instruction.Together, Instruction.Raw {
    Step step();

    Expression when();

    record Together(RequestGroup step, Expression when, List<Instruction> members) implements Instruction {}

    /**
     * A statement.
     *
     * @param text for DynamoDB, with a question mark for each of the parameters
     * @param table the one that it is for if it does not say, or empty
     */
    record Raw(Statement step, Expression when, String text, List<String> parameters, Target target, String table)
            implements Instruction {}

    default boolean writes() {
        return switch (this) {
            case Reading _ -> false;
            case Writing _ -> true;
            case Together together -> together.members().stream().anyMatch(Instruction::writes);
            case Raw raw -> !raw.text().stripLeading().toUpperCase(Locale.ROOT).startsWith("SELECT");
        };
    }

    /** Itself, or the members of a group. */
    default List<Instruction> parts() {
        return this instanceof Together together ? together.members() : List.of(this);
    }

    /** Its parts without those that take the place of others when two values happen to be equal. */
    default List<Instruction> usualParts() {
        Set<Expression> coincidences = parts().stream()
                .flatMap(part -> part.when().conjuncts().stream())
                .flatMap(test ->
                        test instanceof Expression.Not(var negated) ? negated.conjuncts().stream() : Stream.empty())
                .filter(test ->
                        test instanceof Expression.Comparison(var _, var relation, var _) && relation == Relation.EQUAL)
                .collect(toSet());
        return parts().stream()
                .filter(part -> Collections.disjoint(part.when().conjuncts(), coincidences))
                .toList();
    }
}
