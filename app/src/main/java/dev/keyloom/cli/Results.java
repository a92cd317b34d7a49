package dev.keyloom.cli;

import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Value;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** What `query` and `run` print alike. */
final class Results {
    private Results() {}

    static void writeItems(JsonGenerator json, List<Item> items) {
        json.writeName("items").writeStartArray();
        items.forEach(item -> json.writeRawValue(Json.oneLine(line -> PlainJson.write(line, item))));
        json.writeEndArray();
    }

    static void writeFigures(JsonGenerator json, Trace trace) {
        json.writeNumberProperty("scanned", trace.read())
                .writeNumberProperty("partitions", trace.partitions())
                .writeName("cost")
                .writeRawValue(Json.oneLine(line -> writeUnits(
                                line.writeStartObject(),
                                trace.cost().rcu(),
                                trace.cost().wcu())
                        .writeEndObject()));
    }

    static JsonGenerator writeUnits(JsonGenerator json, double rcu, double wcu) {
        return json.writeName("rcu")
                .writeNumber(Wording.units(rcu))
                .writeName("wcu")
                .writeNumber(Wording.units(wcu));
    }

    /** A column for each attribute, and an empty line after; nothing at all if there are no attributes. */
    static void printItems(PrintWriter out, List<Item> items) {
        List<String> columns =
                items.stream().flatMap(item -> item.names().stream()).distinct().toList();
        if (!columns.isEmpty()) {
            Stream<List<String>> rows = items.stream()
                    .map(item -> columns.stream()
                            .map(name -> item.get(name) instanceof Value value ? ValueText.of(value) : "")
                            .toList());
            Terminal.printTable(out, Stream.concat(Stream.of(columns), rows).toList());
            out.println();
        }
    }
}
