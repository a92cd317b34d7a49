package dev.keyloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.pattern.Hit;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** What `run` prints. */
record RunReport(PatternRun run) {
    /** Reads what {@link #continuation} wrote. */
    static Item continuationIn(String text) {
        try {
            return JsonText.parse(new String(Base64.getUrlDecoder().decode(text), UTF_8), DynamoJson::readItem);
        } catch (IllegalArgumentException | DynamoException unreadable) {
            throw new DesignException("--after takes the continuation key that an earlier page printed");
        }
    }

    String json() {
        return Json.indented(json -> {
            Results.writeItems(json.writeStartObject(), items());
            run.total().ifPresent(total -> json.writeName("total").writeRawValue(total.toPlainString()));
            continuation().ifPresent(key -> json.writeStringProperty("next", key));
            run.failure().ifPresent(failure -> {
                json.writeName("failure")
                        .writeStartObject()
                        .writeStringProperty("kind", failure.kind())
                        .writeStringProperty("message", failure.message());
                json.writePOJOProperty("reasons", failure.reasons()).writeEndObject();
            });
            Results.writeFigures(json, run.trace());
            json.writeNumberProperty("requests", run.requests())
                    .writeName("steps")
                    .writeStartArray();
            run.steps().forEach(step -> writeStep(json, step));
            json.writeEndArray().writeEndObject();
        });
    }

    void print(PrintWriter out) {
        Results.printItems(out, items());
        run.total().ifPresent(total -> out.printf("Total: %s%n%n", total.toPlainString()));
        var rows = new ArrayList<>(List.of(List.of("Step", "Requests", "Read", "Kept", "Cost")));
        for (PatternRun.StepRun step : run.steps()) {
            Trace trace = step.trace();
            rows.add(List.of(
                    ProgramText.operation(step.instruction()) + ": "
                            + step.instruction().parts().stream()
                                    .map(ProgramText::action)
                                    .collect(joining(", ")),
                    Wording.number(step.requests()),
                    Wording.number(trace.read()),
                    Wording.number(trace.returned()),
                    Wording.costBySource(trace.cost())));
        }
        Terminal.printTable(out, rows);
        out.printf(
                "%n%s, %s%s%n",
                Wording.count(run.requests(), "request"),
                Wording.cost(run.trace().cost()),
                run.written().isEmpty() ? "" : ". The writes went to a copy of the sample.");
        continuation().ifPresent(key -> out.println("Next page: --after " + key));
    }

    private List<Item> items() {
        return run.items().stream().map(Hit::item).toList();
    }

    private Optional<String> continuation() {
        return run.next()
                .map(key -> Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(key.toString().getBytes(UTF_8)));
    }

    private static void writeStep(JsonGenerator json, PatternRun.StepRun step) {
        json.writeStartObject().writeStringProperty("operation", ProgramText.call(step.instruction()));
        step.instruction().parts().stream()
                .flatMap(part -> ProgramText.sourceOf(part).stream())
                .findFirst()
                .ifPresent(source ->
                        json.writeStringProperty("table", source.table()).writeStringProperty("index", source.index()));
        json.writePOJOProperty(
                "actions",
                step.instruction().parts().stream().map(ProgramText::action).toList());
        json.writeNumberProperty("requests", step.requests())
                .writeNumberProperty("returned", step.trace().returned());
        Results.writeFigures(json, step.trace());
        json.writeName("charges").writeStartArray();
        for (Cost.Charge charge : step.trace().cost().charges()) {
            json.writeRawValue(Json.oneLine(line -> Results.writeUnits(
                            line.writeStartObject()
                                    .writeStringProperty("table", charge.table())
                                    .writeStringProperty("index", charge.index()),
                            charge.rcu(),
                            charge.wcu())
                    .writeEndObject()));
        }
        json.writeEndArray().writeEndObject();
    }
}
