package dev.keyloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** What `run` prints. */
record RunReport(Program program, PatternRun run, Sample sample, List<Handlers.Work> feed) {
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
            List<Item> items = items();
            Results.writeItems(
                    json.writeStartObject(),
                    items.size(),
                    (line, position) -> PlainJson.write(line, items.get(position)));
            run.total().ifPresent(total -> json.writeName("total").writeRawValue(total.toPlainString()));
            continuation().ifPresent(key -> json.writeStringProperty("next", key));
            run.failure().ifPresent(failure -> {
                json.writeName("failure")
                        .writeStartObject()
                        .writeStringProperty("kind", failure.kind())
                        .writeStringProperty("message", failure.message());
                json.writePOJOProperty("reasons", failure.reasons()).writeEndObject();
            });
            Results.writeFigures(json, run.trace(), sample.model(), measured());
            json.writeNumberProperty("requests", run.requests())
                    .writeName("steps")
                    .writeStartArray();
            run.steps().forEach(step -> writeStep(json, step));
            json.writeEndArray();
            if (!feed.isEmpty()) {
                json.writeName("feed").writeStartArray();
                feed.forEach(work -> json.writeRawValue(Json.oneLine(line -> Results.writeUnits(
                                line.writeStartObject()
                                        .writeStringProperty("handler", work.handler())
                                        .writeNumberProperty("requests", work.requests())
                                        .writeNumberProperty(
                                                "changed", work.written().size()),
                                work.trace().cost(),
                                sample.model().target())
                        .writeEndObject())));
                json.writeEndArray();
            }
            json.writeEndObject();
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
                            + ProgramText.actions(program.usualPartsOf(step.instruction())),
                    Wording.number(step.requests()),
                    Wording.number(trace.read()),
                    Wording.number(trace.returned()),
                    trace.cost().textBySource()));
        }
        Terminal.printTable(out, rows);
        out.printf(
                "%n%s, %s%s%n",
                Wording.count(run.requests(), "request"),
                measured()
                        .map(units -> units.toPlainString() + " RU as measured")
                        .orElse(run.trace().cost().text()),
                run.written().isEmpty() || sample.isLive() ? "" : ". The writes went to a copy of the sample.");
        feed.forEach(work -> out.println(Terminal.printable("Then the feed: %s, %s, %s"
                .formatted(
                        work.handler(),
                        Wording.count(work.requests(), "request"),
                        work.trace().cost().text()))));
        continuation().ifPresent(key -> out.println("Next page: --after " + key));
    }

    private List<Item> items() {
        return run.items().stream()
                .map(hit -> sample.model()
                        .table(hit.table())
                        .map(table -> table.plain(hit.item()))
                        .orElse(hit.item()))
                .toList();
    }

    /** A service reports its own charge, in place of the one that the model keeps. */
    private Optional<BigDecimal> measured() {
        return program.pattern().measured().filter(_ -> !sample.isRemote());
    }

    private Optional<String> continuation() {
        return run.next()
                .map(key -> Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(key.toString().getBytes(UTF_8)));
    }

    private void writeStep(JsonGenerator json, PatternRun.StepRun step) {
        json.writeStartObject().writeStringProperty("operation", ProgramText.call(step.instruction()));
        step.instruction().parts().stream()
                .flatMap(part -> ProgramText.sourceOf(part).stream())
                .findFirst()
                .ifPresent(source ->
                        json.writeStringProperty("table", source.table()).writeStringProperty("index", source.index()));
        json.writePOJOProperty(
                "actions",
                program.usualPartsOf(step.instruction()).stream()
                        .map(ProgramText::action)
                        .toList());
        json.writeNumberProperty("requests", step.requests())
                .writeNumberProperty("returned", step.trace().returned());
        Results.writeFigures(json, step.trace(), sample.model(), Optional.empty());
        json.writeName("charges").writeStartArray();
        for (Cost.Charge charge : step.trace().cost().charges()) {
            json.writeRawValue(Json.oneLine(line -> Results.writeUnits(
                            line.writeStartObject()
                                    .writeStringProperty(
                                            "table", charge.source().table())
                                    .writeStringProperty(
                                            "index", charge.source().index()),
                            new Cost(List.of(charge)),
                            sample.model().target())
                    .writeEndObject()));
        }
        json.writeEndArray().writeEndObject();
    }
}
