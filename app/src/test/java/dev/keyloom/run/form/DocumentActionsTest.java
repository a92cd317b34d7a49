package dev.keyloom.run.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.Models;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentActionsTest {
    private static final Sample SAMPLE =
            Sample.of(Models.open("sample:cosmicworks").model());

    @Test
    void everyRequestOfTheExamplesOpensAsAFormThatSendsTheSame() {
        List<Operation> sent = Review.of(SAMPLE).trials().stream()
                .flatMap(trial -> trial.verdicts().stream())
                .flatMap(verdict -> verdict.run().orElseThrow().steps().stream())
                .flatMap(step -> step.calls().stream())
                .map(PatternRun.Sent::operation)
                .filter(operation -> !(operation instanceof Operation.Gets))
                .toList();

        assertThat(sent)
                .hasSizeGreaterThan(10)
                .allSatisfy(operation -> assertThat(
                                FormWriter.of(operation, SAMPLE).orElseThrow().toOperation(SAMPLE))
                        .isEqualTo(operation));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            c1    | "c1"
            5     | 5
            "5"   | "5"
            007   | "007"
            null  | null
            """)
    void aKeyIsJsonOrElseText(String typed, String meant) {
        Action read = Action.of(Verb.READ, Source.of("customer"))
                .with(new Place.KeyValue("customerId"), typed)
                .with(new Place.KeyValue("id"), "5");

        assertThat(((Operation.OnDocuments) new RequestForm(Call.POINT_READ, List.of(read)).toOperation(SAMPLE))
                        .operations())
                .containsExactly(new DocumentOperation.Read(
                        new DocumentKey(new PartitionKey(List.of(JsonCodec.parse(meant))), "5")));
    }

    @Test
    void aRefusalNamesItsField() {
        Action patch = Action.of(Verb.PATCH, Source.of("productMeta"))
                .with(new Place.KeyValue("type"), "tag")
                .with(new Place.KeyValue("id"), "t1")
                .with(Slot.PATCH, "raise /n 1");

        assertThatThrownBy(() -> new RequestForm(Call.PATCH, List.of(patch)).toOperation(SAMPLE))
                .isInstanceOfSatisfying(
                        FieldException.class,
                        refusal -> assertThat(refusal.place()).isEqualTo(Slot.PATCH))
                .hasMessageEndingWith("found raise");
    }
}
