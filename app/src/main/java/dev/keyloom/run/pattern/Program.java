package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A pattern held against the design: its steps, written or derived, and what they need.
 *
 * @param notes why the planner chose these steps
 * @param obstacles why it cannot run; none if it can
 */
public record Program(
        AccessPattern pattern,
        List<Step> steps,
        List<String> notes,
        Expression requires,
        List<Parameter> parameters,
        List<Instruction> instructions,
        List<Obstacle> obstacles) {
    /**
     * One reason why a pattern cannot run.
     *
     * @param unserved whether the pattern is sound, and only lacks steps or a key that serves it
     * @param step the written step that is at fault, if it is one
     */
    public record Obstacle(boolean unserved, OptionalInt step, String reason) {}

    public static Program of(AccessPattern pattern, Mappings mappings) {
        return new ProgramCompiler(pattern, mappings).compile();
    }

    public String name() {
        return pattern.name();
    }

    public boolean isDerived() {
        return pattern.steps().isEmpty();
    }

    public boolean canRun() {
        return obstacles.isEmpty();
    }

    public boolean writes() {
        return instructions.stream().anyMatch(Instruction::writes);
    }

    /** Whether it can read a whole table, or ask every partition. Of a statement, that shows only when it is sent. */
    public boolean mayScan() {
        return parts(Instruction.Raw.class).findAny().isPresent()
                || parts(Reading.class)
                        .anyMatch(reading -> reading.step().kind().isPaged()
                                && (reading.lead().mapping().table().container().isPresent()
                                        ? DocumentQuery.fansOut(reading)
                                        : reading.step().kind() == Request.Kind.SCAN));
    }

    /** Its steps of one kind, those inside groups among them. */
    public <I extends Instruction> Stream<I> parts(Class<I> kind) {
        return instructions.stream()
                .flatMap(step -> step.parts().stream())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** Those of a step without the merged actions, which the planner adds for when two relations lead to one item. */
    public List<Instruction> usualPartsOf(Instruction step) {
        if (!isDerived()) {
            return step.parts();
        }
        Set<Expression> coincidences = step.parts().stream()
                .flatMap(part -> part.when().conjuncts().stream())
                .flatMap(test ->
                        test instanceof Expression.Not(var negated) ? negated.conjuncts().stream() : Stream.empty())
                .filter(test ->
                        test instanceof Expression.Comparison(var _, var relation, var _) && relation == Relation.EQUAL)
                .collect(toSet());
        return step.parts().stream()
                .filter(part -> Collections.disjoint(part.when().conjuncts(), coincidences))
                .toList();
    }

    /** The entities whose items its steps delete. */
    public List<String> deleted() {
        return steps.stream()
                .flatMap(step -> step.requests().stream())
                .filter(request -> request.kind() == Request.Kind.DELETE)
                .flatMap(request -> request.entities().stream())
                .distinct()
                .toList();
    }

    public Optional<Parameter> parameter(String name) {
        return parameters.stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst();
    }

    /** The steps that a page goes on from: those with a limit that are not repeated. */
    public List<Reading> pagedSteps() {
        return instructions.stream()
                .flatMap(each -> each instanceof Reading reading ? Stream.of(reading) : Stream.empty())
                .filter(reading -> reading.step().limit().isPresent()
                        && reading.step().each().isEmpty())
                .toList();
    }

    /** Whether what a request reads is for the caller. It is not if it only serves a later step, unless the intent asks for it too. */
    public boolean returns(Request request) {
        List<Instruction> later = instructions.stream()
                .flatMap(each -> Stream.concat(Stream.of(each), each.parts().stream()))
                .dropWhile(each -> !each.step().equals(request))
                .filter(each -> !each.step().equals(request))
                .toList();
        String result = request.resultName();
        boolean serves = later.stream()
                .anyMatch(each -> each.step().each().equals(result)
                        || (each instanceof Reading reading
                                && reading.lead()
                                        .where()
                                        .leaves()
                                        .anyMatch(leaf -> leaf instanceof Term.Earlier earlier
                                                && earlier.result().equals(result))));
        boolean asked = pattern.intent()
                .filter(intent -> intent.hop().isEmpty()
                        && intent.entities().size() > 1
                        && intent.entities().containsAll(request.entities()))
                .isPresent();
        boolean readAgain = later.stream()
                .anyMatch(each -> each instanceof Reading reading
                        && reading.step().entities().equals(request.entities()));
        return !serves || (asked && !readAgain);
    }

    /** Values in the types of their parameters. It refuses a missing one, and one that cannot have its type. */
    public Map<String, Value> arguments(Item given) {
        List<String> missing = parameters.stream()
                .filter(parameter -> parameter.required() && !given.has(parameter.name()))
                .map(Parameter::name)
                .toList();
        if (!missing.isEmpty()) {
            throw new DesignException("%s needs the %s %s"
                    .formatted(name(), missing.size() == 1 ? "parameter" : "parameters", Wording.list(missing)));
        }
        Map<String, Value> values = given.toMap();
        values.replaceAll((name, value) ->
                parameter(name).map(parameter -> parameter.typed(value)).orElse(value));
        return values;
    }
}
