package dev.keyloom.cli;

import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Size;
import dev.keyloom.store.dynamo.request.Source;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
        var rows = new ArrayList<>(List.of(
                model.target().hasIndexes()
                        ? List.of("Table or index", "Partition key", "Sort key", "Items", "Collections")
                        : List.of("Container", "Partition key", "Id", "Items", "Logical partitions")));
        for (Table table : model.tables()) {
            for (Source source : table.sources()) {
                String name = source.index() == null ? table.name() : "  " + source.index();
                rows.add(row(
                        name,
                        table.keyOf(source)
                                .withPartition(table.keyOf(source).partition().stream()
                                        .map(table::keyLabel)
                                        .toList()),
                        sample.sizeOf(source)));
            }
        }
        Terminal.printTable(out, rows);
        Map<String, Long> counts = sample.countByEntity();
        printList(
                out,
                List.of("Entity", "Items"),
                model.entities().stream()
                        .map(entity -> List.of(entity.name(), Wording.number(counts.getOrDefault(entity.name(), 0L))))
                        .toList());
        printList(
                out,
                List.of("Access pattern", "Intent"),
                model.patterns().stream()
                        .map(pattern -> List.of(
                                pattern.name(),
                                pattern.intent().map(IntentText::of).orElse("")))
                        .toList());
    }

    private static void printList(PrintWriter out, List<String> headings, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            out.println();
            Terminal.printTable(
                    out, Stream.concat(Stream.of(headings), rows.stream()).toList());
        }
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
        Map<String, Long> counts = sample.countByEntity();
        ArrayNode entities = root.putArray("entities");
        model.entities()
                .forEach(entity -> entities.addObject()
                        .put("name", entity.name())
                        .put("items", counts.getOrDefault(entity.name(), 0L)));
        ArrayNode patterns = root.putArray("patterns");
        model.patterns().forEach(pattern -> patterns.addObject().put("name", pattern.name()));
        return root;
    }

    private static ObjectNode add(ArrayNode list, String name, Size size) {
        return list.addObject().put("name", name).put("items", size.items()).put("collections", size.collections());
    }
}
