package dev.keyloom.model.file;

import static dev.keyloom.model.Examples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.keyloom.model.Examples;
import dev.keyloom.model.Model;
import dev.keyloom.model.RandomModels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class SchemaTest {
    private static final JsonNode SOURCE =
            Json.MAPPER.readTree(SchemaTest.class.getResourceAsStream("/dev/keyloom/model/keyloom.schema.json"));
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(SOURCE);
    private static final JsonNode STRANGERS =
            Json.MAPPER.readTree(json("[7, true, false, '?', '', [], [7], ['1', '1'], {}, {'x': 7}]"));

    @Test
    void everythingWrittenValidates() {
        Stream<Model> known = Stream.of(
                ModelText.read(ModelText.EVERY_MEMBER), Examples.looseShop().model());
        Stream<Model> random = LongStream.range(0, 30).mapToObj(seed -> new RandomModels(seed).model());
        assertThat(Stream.concat(known, random))
                .allSatisfy(model -> assertThat(SCHEMA.validate(Json.MAPPER.readTree(ModelText.write(model))))
                        .isEmpty());
    }

    @Test
    void schemaAndReaderAgreeOnEveryChangeOfShape() {
        // Without key types, no change can break a rule that spans members, which a schema cannot state.
        JsonNode root = Json.MAPPER.readTree(ModelText.EVERY_MEMBER.replace("{\"SK\": \"number\"}", "{}"));
        var variants = new ArrayList<JsonNode>();
        vary(root, () -> variants.add(root.deepCopy()));
        assertThat(variants)
                .hasSizeGreaterThan(500)
                .allSatisfy(variant -> assertThat(SCHEMA.validate(variant).isEmpty())
                        .as("%s", variant)
                        .isEqualTo(isRead(variant)));
    }

    @ParameterizedTest
    @CsvSource({"string, true", "binary, true", "N, true", "boolean, false", "Number, false"})
    void schemaAndReaderAgreeOnKeyTypes(String type, boolean accepted) {
        JsonNode root = Json.MAPPER.readTree(ModelText.EVERY_MEMBER.replace("number", type));
        assertThat(List.of(isRead(root), SCHEMA.validate(root).isEmpty())).containsOnly(accepted);
    }

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "/tables/0, /$defs/table",
        "/tables/0/indexes/0, /$defs/index",
        "/tables/0/facets/0, /$defs/facet"
    })
    void theSchemaDescribesJustTheMembersThatTheReaderKnows(String object, String definition) {
        JsonNode root = Json.MAPPER.readTree(ModelText.EVERY_MEMBER);
        root.withObject(JsonPointer.compile(object)).put("unknown", 1);
        JsonNode members = SOURCE.at(definition + "/properties");
        assertThatThrownBy(() -> ModelText.read(root.toString()))
                .hasMessageEndingWith("knows " + String.join(", ", members.propertyNames()));
        assertThat(members.values())
                .allMatch(member -> member.has("description")
                        || SOURCE.at(member.get("$ref").asString().substring(1)).has("description"));
    }

    /** Replaces, removes and adds each member and element in turn, and leaves the tree as it was. */
    private static void vary(JsonNode node, Runnable take) {
        if (node instanceof ObjectNode object) {
            object.put("unknown", 1);
            take.run();
            object.remove("unknown");
            for (String name : List.copyOf(object.propertyNames())) {
                JsonNode original = object.remove(name);
                take.run();
                STRANGERS.forEach(stranger -> {
                    object.set(name, stranger);
                    take.run();
                });
                object.set(name, original);
                vary(original, take);
            }
        } else if (node instanceof ArrayNode array) {
            for (int position = 0; position < array.size(); position++) {
                JsonNode original = array.get(position);
                for (JsonNode stranger : STRANGERS) {
                    array.set(position, stranger);
                    take.run();
                }
                array.set(position, original);
                vary(original, take);
            }
        }
    }

    private static boolean isRead(JsonNode root) {
        try {
            ModelText.read(root.toString());
            return true;
        } catch (FileException refused) {
            return false;
        }
    }
}
