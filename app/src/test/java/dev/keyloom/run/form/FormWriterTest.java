package dev.keyloom.run.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.BundledSample;
import dev.keyloom.exchange.Models;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.dynamo.request.Write;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormWriterTest {
    /** The form is read back by the engine's own parser, so an expression that is written wrongly cannot come out equal. */
    @ParameterizedTest
    @EnumSource(names = {"INSTAGRAM", "SHOP"})
    void everyRequestOfEveryExampleReadsBackAsItself(BundledSample bundled) {
        Sample sample = Sample.of(Models.open(bundled.reference()).model());
        List<Operation> sent = Review.of(sample).trials().stream()
                .flatMap(trial -> trial.verdicts().stream())
                .flatMap(verdict -> verdict.run().stream())
                .flatMap(run -> run.steps().stream())
                .flatMap(step -> step.calls().stream())
                .map(PatternRun.Sent::operation)
                .toList();
        assertThat(sent)
                .hasSizeGreaterThan(10)
                .allSatisfy(operation -> assertThat(requestsOf(
                                FormWriter.of(operation, sample).orElseThrow().toOperation(sample)))
                        .isEqualTo(requestsOf(operation)));
    }

    /** A form starts at the first page, and lists an update's actions by their kind. */
    private static List<?> requestsOf(Operation operation) {
        return switch (operation) {
            case Operation.Paged(var plan, var _) ->
                plan.requests().stream()
                        .map(read -> read.with(read.options().withStartAfter(null)))
                        .toList();
            case Operation.Gets(var gets, var _) -> gets;
            case Operation.Writes(var writes, var _, var _) ->
                writes.stream()
                        .map(write -> write instanceof Write.UpdateItem update
                                ? List.of(
                                        update.key(), Set.copyOf(update.update().actions()), update.condition())
                                : write)
                        .toList();
            case Operation.WriteStatement _, Operation.Sql _, Operation.OnDocuments _ -> List.of(operation);
        };
    }
}
