package dev.keyloom.forecast.call;

import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.forecast.shape.Shapes;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.cosmos.sql.SqlQuery;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.syntax.RefusedException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Works out calls for one design.
 *
 * @param meters gives the cost rules of its database, for one call's assumptions
 */
public record Estimator(Counts counts, Shapes shapes, List<Handler> handlers, Function<Selectivity, Meter> meters) {
    public CallCost callOf(Program program) {
        if (!program.canRun()) {
            return CallCost.lacking("steps for %s that can run (%s)"
                    .formatted(program.name(), program.obstacles().getFirst().reason()));
        }
        Optional<Double> measured = program.pattern().measured().map(BigDecimal::doubleValue);
        try {
            var walk = new Walk(this);
            walk.through(program);
            CallCost call = walk.call();
            return measured.filter(_ -> call.own().total() > 0)
                    .map(units -> new CallCost(
                            call.touches().stream()
                                    .map(touch -> touch.handler().isEmpty()
                                            ? touch.times(units / call.own().total())
                                            : touch)
                                    .toList(),
                            call.isUnlike(units)
                                    ? List.of(
                                            "The measured charge is taken, though the declared scale gives about %s RU."
                                                    .formatted(Wording.amount(
                                                            call.own().total())))
                                    : List.of(),
                            Optional.empty()))
                    .orElse(call);
        } catch (CannotJudge unknown) {
            return measured.flatMap(units -> asMeasured(program, units))
                    .orElseGet(() -> CallCost.lacking(unknown.missing()));
        } catch (DesignException | RefusedException unsound) {
            return CallCost.lacking(CannotJudge.forFault(unsound).missing());
        }
    }

    /** Without an estimate to split it by, all of it goes to the table of the first entity that is named. */
    private Optional<CallCost> asMeasured(Program program, double units) {
        Optional<String> table = program.instructions().stream()
                .flatMap(step -> step instanceof Instruction.Raw raw
                        ? SqlQuery.parse(raw.text()).from().stream()
                        : Stream.empty())
                .findFirst();
        return Stream.concat(
                        program.pattern().entities().stream().flatMap(name -> counts.mappings().find(name).stream()),
                        table.stream().flatMap(name -> counts.mappings().in(name).stream()))
                .findFirst()
                .map(mapping -> new CallCost(
                        List.of(new Touch(
                                program.instructions().getFirst(),
                                "",
                                Source.of(mapping.table().name()),
                                mapping,
                                1,
                                program.writes() ? Units.writing(units) : Units.reading(units),
                                false,
                                false,
                                Optional.empty(),
                                Optional.empty())),
                        List.of(),
                        Optional.empty()));
    }
}
