package dev.keyloom.run.pattern;

import dev.keyloom.model.Target;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import java.util.List;
import java.util.Locale;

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
}
