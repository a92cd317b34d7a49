package dev.keyloom.exchange.workbench;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Facet;
import dev.keyloom.model.Index;
import dev.keyloom.model.Kept;
import dev.keyloom.model.Key;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Table;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.util.RawValue;

/** Writes one element of a Workbench file's DataModel. */
final class TableExport {
    private final Table table;
    private final List<Problem> problems;
    private final Report report;

    TableExport(LoadedTable loaded, Report report) {
        this.problems = loaded.problems();
        this.report = report;
        this.table = withoutRefusedItems(loaded.table(), problems);
    }

    /** Puts kept members back, without replacing anything that the model itself has said. */
    static void restore(ObjectNode target, JsonNode kept) {
        for (var member : kept.properties()) {
            if (!target.has(member.getKey())) {
                target.set(member.getKey(), member.getValue());
            } else if (target.get(member.getKey()) instanceof ObjectNode inner) {
                restore(inner, member.getValue());
            }
        }
    }

    Optional<ObjectNode> write() {
        for (Problem problem : problems) {
            report.add(
                    Note.Kind.LEFT_OUT, "DynamoDB would refuse it: " + problem.reason(), problem.subject(table.key()));
        }
        if (isRefused(null)) {
            return Optional.empty();
        }
        ObjectNode kept = keptFor(table.key(), table.workbench(), table.name());
        if (kept.remove(Leftovers.SET_ASIDE) != null) {
            report.add(Note.Kind.LEFT_OUT, "What the import set aside stays only in the model file");
        }
        noteDescription(table.description(), table.name());
        List<Index> indexes =
                table.indexes().stream().filter(this::isExportable).toList();
        ObjectNode json = Json.MAPPER.createObjectNode().put("TableName", table.name());
        key(json, table.key());
        List<ObjectNode> facets = table.facets().stream().map(this::facet).toList();
        unlessEmpty(json, "NonKeyAttributes", declarations(indexes, facets, kept.path("NonKeyAttributes")));
        kept.remove("NonKeyAttributes");
        unlessEmpty(json, "TableFacets", facets);
        unlessEmpty(
                json,
                "GlobalSecondaryIndexes",
                indexes.stream().map(this::index).toList());
        unlessEmpty(json, "TableData", items(table.items()));
        json.set("DataAccess", Leftovers.NO_DATA_ACCESS.deepCopy());
        restore(json, kept);
        if (!json.has("BillingMode")) {
            json.put("BillingMode", Leftovers.ON_DEMAND);
        }
        return Optional.of(json);
    }

    /** Of two equal items, the later is the refused one. */
    private static Table withoutRefusedItems(Table table, List<Problem> problems) {
        Set<Item> refused = Collections.newSetFromMap(new IdentityHashMap<>());
        problems.stream().map(Problem::item).filter(Objects::nonNull).forEach(refused::add);
        return table.withEachList(
                items -> items.stream().filter(item -> !refused.contains(item)).toList());
    }

    /** What was kept for a sort key that has since been removed would come back as a key without a name. */
    private ObjectNode keptFor(Key key, Kept members, String owner) {
        ObjectNode kept = Json.treeOf(members);
        if (key.sort().isEmpty()
                && kept.get("KeyAttributes") instanceof ObjectNode keys
                && keys.remove("SortKey") != null) {
            report.add(Note.Kind.LEFT_OUT, "What the import kept for a sort key that is no longer there", owner);
        }
        return kept;
    }

    private boolean isRefused(@Nullable String index) {
        return problems.stream()
                .anyMatch(problem -> problem.item() == null
                        && Objects.equals(problem.source().index(), index));
    }

    private boolean isExportable(Index index) {
        if (index.key().partition().size() > 1 || index.key().sort().size() > 1) {
            report.add(Note.Kind.LEFT_OUT, "The format has no index with a multi-attribute key", index.name());
            return false;
        }
        return !isRefused(index.name());
    }

    private ObjectNode index(Index index) {
        if (index.local()) {
            report.add(
                    Note.Kind.CHANGED, "The format has no local index, so it is written as a global one", index.name());
        }
        noteDescription(index.description(), index.name());
        ObjectNode json = Json.MAPPER.createObjectNode().put("IndexName", index.name());
        key(json, index.key());
        List<String> named = index.projection().named();
        ObjectNode projection = json.putObject("Projection")
                .put("ProjectionType", index.projection().all() ? "ALL" : named.isEmpty() ? "KEYS_ONLY" : "INCLUDE");
        named.forEach(name -> projection.withArrayProperty("NonKeyAttributes").add(name));
        restore(json, keptFor(index.key(), index.workbench(), index.name()));
        return json;
    }

    private ObjectNode facet(Facet facet) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("FacetName", facet.name());
        restore(json, Json.treeOf(facet.workbench()));
        ObjectNode aliases = Json.MAPPER.createObjectNode();
        ObjectNode ownNames = aliases.putObject("KeyAttributeAlias")
                .put("PartitionKeyAlias", table.key().partition().getFirst());
        table.key().sort().forEach(name -> ownNames.put("SortKeyAlias", name));
        restore(json, aliases.set("DataAccess", Leftovers.NO_DATA_ACCESS.deepCopy()));
        // Workbench shows only the attributes that a facet lists.
        var listed = new LinkedHashSet<String>();
        for (JsonNode entry : json.path("NonKeyAttributes")) {
            JsonNode name = entry.isObject() ? entry.path("AttributeName") : entry;
            if (name.isString()) {
                listed.add(name.stringValue());
            } else {
                report.add(
                        Note.Kind.LEFT_OUT,
                        "An entry of a facet's attribute list that names no attribute",
                        entry.toString());
            }
        }
        facet.items().forEach(item -> listed.addAll(item.names()));
        table.key().names().forEach(listed::remove);
        listed.forEach(json.putArray("NonKeyAttributes")::add);
        json.putArray("TableData").addAll(items(facet.items()));
        return json;
    }

    private void key(ObjectNode owner, Key key) {
        ObjectNode json = owner.putObject("KeyAttributes");
        key.partition().forEach(name -> declare(json.putObject("PartitionKey"), name, table.keyType(name)));
        key.sort().forEach(name -> declare(json.putObject("SortKey"), name, table.keyType(name)));
    }

    private List<ObjectNode> declarations(List<Index> indexes, List<ObjectNode> facets, JsonNode kept) {
        var declared = new LinkedHashMap<String, ObjectNode>();
        Function<String, ObjectNode> entry =
                name -> declared.computeIfAbsent(name, _ -> Json.MAPPER.createObjectNode());
        table.typesByAttribute().forEach((name, types) -> {
            ValueType type = types.stream()
                    .filter(used -> used != ValueType.NULL)
                    .findFirst()
                    .orElse(ValueType.NULL);
            declare(entry.apply(name), name, type);
            if (types.size() > 1) {
                report.add(
                        Note.Kind.CHANGED,
                        "%s holds values of the types %s, but can be declared with only one: %s. The values are unchanged"
                                .formatted(name, types, type));
            }
        });
        indexes.forEach(
                index -> index.key().names().forEach(name -> declare(entry.apply(name), name, table.keyType(name))));
        for (JsonNode attribute : kept) {
            if (attribute.path("AttributeName").isString()) {
                restore(entry.apply(attribute.get("AttributeName").stringValue()), attribute);
            } else {
                report.add(Note.Kind.LEFT_OUT, "A declaration without an AttributeName", attribute.toString());
            }
        }
        // A facet or a projection may name only what the table declares, even if no item has it.
        Stream.concat(
                        facets.stream()
                                .flatMap(facet -> facet.path("NonKeyAttributes").valueStream())
                                .map(JsonNode::asString),
                        indexes.stream().flatMap(index -> index.projection().named().stream()))
                .forEach(name -> declared.putIfAbsent(name, Json.MAPPER.createObjectNode()));
        declared.forEach((name, attribute) -> {
            if (!attribute.path("AttributeType").isString()) {
                declare(attribute, name, ValueType.S);
            }
        });
        table.key().names().forEach(declared::remove);
        return List.copyOf(declared.values());
    }

    private static void declare(ObjectNode attribute, String name, ValueType type) {
        attribute.put("AttributeName", name).put("AttributeType", type.name());
    }

    private void noteDescription(String description, String owner) {
        if (!description.isEmpty()) {
            report.add(Note.Kind.LEFT_OUT, "The format has no description for a table or an index", owner);
        }
    }

    /** Each as one line of text: as trees, a large sample would take several times the memory and the file size. */
    private static List<JsonNode> items(List<Item> items) {
        return items.stream()
                .map(item -> Json.oneLine(line -> DynamoJson.write(line, item)))
                .<JsonNode>map(line -> new POJONode(new RawValue(line)))
                .toList();
    }

    private static void unlessEmpty(ObjectNode owner, String member, List<? extends JsonNode> elements) {
        if (!elements.isEmpty()) {
            owner.putArray(member).addAll(elements);
        }
    }
}
