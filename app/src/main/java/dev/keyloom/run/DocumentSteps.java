package dev.keyloom.run;

import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.dynamo.request.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Spells out the requests of an operation on Cosmos DB. */
final class DocumentSteps {
    private DocumentSteps() {}

    static Explanation.Step of(QueryRequest request) {
        var lines = new ArrayList<>(
                List.of(new Explanation.Line("sql", request.text().strip().replaceAll("\\s*\\R\\s*", " "))));
        new TreeMap<>(request.parameters())
                .forEach(
                        (name, value) -> lines.add(new Explanation.Line("with", name + " = " + JsonCodec.text(value))));
        if (!request.partition().equals(PartitionKey.NONE)) {
            lines.add(new Explanation.Line("in", request.partition().text()));
        }
        return new Explanation.Step("Query", Source.of(request.container()), lines);
    }

    static Explanation.Step of(String container, DocumentOperation operation) {
        var lines = new ArrayList<Explanation.Line>();
        String verb = switch (operation) {
            case DocumentOperation.Read(var key, var _) -> keyed("Point read", key, lines);
            case DocumentOperation.Delete(var key, var _) -> keyed("Delete", key, lines);
            case DocumentOperation.Create(var body) -> whole("Create", body, lines);
            case DocumentOperation.Upsert(var body, var _) -> whole("Upsert", body, lines);
            case DocumentOperation.Replace(var body, var _) -> whole("Replace", body, lines);
            case DocumentOperation.Patch patch -> {
                patch.steps().forEach(step -> lines.add(new Explanation.Line("do", PatchText.of(step))));
                if (!patch.predicate().isBlank()) {
                    lines.add(new Explanation.Line("if", patch.predicate()));
                }
                yield keyed("Patch", patch.key(), lines);
            }
        };
        if (operation.ifMatch() != null) {
            lines.add(new Explanation.Line("if", "its ETag is unchanged"));
        }
        return new Explanation.Step(verb, Source.of(container), lines);
    }

    private static String keyed(String verb, DocumentKey key, List<Explanation.Line> lines) {
        lines.addAll(
                0,
                List.of(
                        new Explanation.Line("id", key.id()),
                        new Explanation.Line("in", key.partition().text())));
        return verb;
    }

    private static String whole(String verb, JsonObject body, List<Explanation.Line> lines) {
        lines.add(new Explanation.Line(
                "item",
                (body.get(Table.ID) instanceof JsonString(var id) ? id + ", " : "")
                        + Wording.bytes(JsonCodec.bytes(body).length)));
        return verb;
    }
}
