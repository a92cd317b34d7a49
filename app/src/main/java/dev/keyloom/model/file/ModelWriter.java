package dev.keyloom.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.Facet;
import dev.keyloom.model.Index;
import dev.keyloom.model.Kept;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Writes a model file for review: members in a fixed order, defaults left out, and each item on a line of its own. */
public final class ModelWriter {
    public static final int FORMAT = 1;
    public static final String EXTENSION = ".keyloom.json";

    private final JsonGenerator json;

    private ModelWriter(JsonGenerator json) {
        this.json = json;
    }

    public static byte[] write(Model model) {
        return Json.indented(json -> new ModelWriter(json).model(model)).getBytes(UTF_8);
    }

    private void model(Model model) {
        json.writeStartObject();
        unlessEmpty("$schema", model.schemaLink());
        json.writeNumberProperty("keyloom", FORMAT);
        json.writeStringProperty("name", model.name());
        unlessEmpty("description", model.description());
        json.writeStringProperty("target", model.target().id());
        array("tables", model.tables(), this::table);
        kept(model.workbench());
        json.writeEndObject();
    }

    private void table(Table table) {
        json.writeStartObject().writeStringProperty("name", table.name());
        unlessEmpty("description", table.description());
        key(table.key());
        if (!table.keyTypes().isEmpty()) {
            json.writeName("keyTypes").writeRawValue(Json.oneLine(line -> {
                line.writeStartObject();
                table.keyTypes().forEach((name, type) -> line.writeStringProperty(name, type.label()));
                line.writeEndObject();
            }));
        }
        unlessEmpty("indexes", table.indexes(), this::index);
        unlessEmpty("items", table.items(), this::item);
        unlessEmpty("facets", table.facets(), this::facet);
        kept(table.workbench());
        json.writeEndObject();
    }

    private void index(Index index) {
        json.writeStartObject().writeStringProperty("name", index.name());
        unlessEmpty("description", index.description());
        if (index.local()) {
            json.writeBooleanProperty("local", true);
        }
        key(index.key());
        if (index.projection().equals(IndexProjection.KEYS_ONLY)) {
            json.writeStringProperty("projection", "keys");
        } else if (!index.projection().all()) {
            names("projection", index.projection().named());
        }
        kept(index.workbench());
        json.writeEndObject();
    }

    private void facet(Facet facet) {
        json.writeStartObject().writeStringProperty("name", facet.name());
        unlessEmpty("items", facet.items(), this::item);
        kept(facet.workbench());
        json.writeEndObject();
    }

    private void item(Item item) {
        json.writeRawValue(Json.oneLine(line -> DynamoJson.write(line, item)));
    }

    private void key(Key key) {
        names("partitionKey", key.partition());
        if (!key.sort().isEmpty()) {
            names("sortKey", key.sort());
        }
    }

    private void names(String member, List<String> names) {
        json.writeName(member)
                .writeRawValue(Json.oneLine(line -> line.writeArray(names.toArray(String[]::new), 0, names.size())));
    }

    private void kept(Kept kept) {
        if (!kept.isEmpty()) {
            json.writeName("workbench").writeStartObject();
            for (var member : Json.treeOf(kept).properties()) {
                json.writeName(member.getKey()).writeRawValue(Json.oneLine(line -> line.writeTree(member.getValue())));
            }
            json.writeEndObject();
        }
    }

    private void unlessEmpty(String member, String text) {
        if (!text.isEmpty()) {
            json.writeStringProperty(member, text);
        }
    }

    private <T> void unlessEmpty(String member, List<T> elements, Consumer<T> writer) {
        if (!elements.isEmpty()) {
            array(member, elements, writer);
        }
    }

    private <T> void array(String member, List<T> elements, Consumer<T> writer) {
        json.writeName(member).writeStartArray();
        elements.forEach(writer);
        json.writeEndArray();
    }
}
