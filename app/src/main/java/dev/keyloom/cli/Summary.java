package dev.keyloom.cli;

import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Size;
import dev.keyloom.store.dynamo.request.Source;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What `info` and `import` print of a model. */
final class Summary {
    private Summary() {}

    static void print(Sample sample, boolean asJson, PrintWriter out) {
        if (asJson) {
            out.print(Json.indented(tree(sample)));
            return;
        }
        Model model = sample.model();
        out.printf(
                "%s (%s)%n%n", Terminal.printable(model.name()), model.target().label());
        var rows = new ArrayList<>(
                List.of(List.of("Table or index", "Partition key", "Sort key", "Items", "Collections")));
        for (Table table : model.tables()) {
            for (Source source : table.sources()) {
                String name = source.index() == null ? table.name() : "  " + source.index();
                rows.add(row(name, table.keyOf(source), sample.sizeOf(source)));
            }
        }
        Terminal.printTable(out, rows);
    }

    private static List<String> row(String name, Key key, Size size) {
        return List.of(
                name,
                String.join(", ", key.partition()),
                String.join(", ", key.sort()),
                Wording.number(size.items()),
                Wording.number(size.collections()));
    }

    private static ObjectNode tree(Sample sample) {
        Model model = sample.model();
        ObjectNode root = Json.MAPPER
                .createObjectNode()
                .put("name", model.name())
                .put("target", model.target().id());
        ArrayNode tables = root.putArray("tables");
        for (Table table : model.tables()) {
            ArrayNode indexes = add(tables, table.name(), sample.sizeOf(Source.of(table.name())))
                    .putArray("indexes");
            table.indexes()
                    .forEach(
                            index -> add(indexes, index.name(), sample.sizeOf(new Source(table.name(), index.name()))));
        }
        root.putArray("entities");
        root.putArray("patterns");
        return root;
    }

    private static ObjectNode add(ArrayNode list, String name, Size size) {
        return list.addObject().put("name", name).put("items", size.items()).put("collections", size.collections());
    }
}
