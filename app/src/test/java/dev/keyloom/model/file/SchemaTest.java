package dev.keyloom.model.file;

import static dev.keyloom.model.Examples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.keyloom.model.Design;
import dev.keyloom.model.Examples;
import dev.keyloom.model.Model;
import dev.keyloom.model.RandomModels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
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
        Stream<Model> random = LongStream.range(0, 30).mapToObj(seed -> new RandomModels(seed).design());
        assertThat(Stream.concat(known, random))
                .allSatisfy(model -> assertThat(SCHEMA.validate(Json.MAPPER.readTree(ModelText.write(model))))
                        .isEmpty());
    }

    @Test
    void schemaAndReaderAgreeOnEveryChangeOfShape() {
        // Without key types, no change can break a rule that spans members, which a schema cannot state.
        var root = (ObjectNode) Json.MAPPER.readTree(ModelText.EVERY_MEMBER.replace("{\"SK\": \"number\"}", "{}"));
        var verdicts = new ArrayList<Boolean>();
        Consumer<JsonNode> compare = variant -> {
            verdicts.add(isRead(variant));
            assertThat(SCHEMA.validate(variant).isEmpty()).as("%s", variant).isEqualTo(verdicts.getLast());
        };
        // Each part is varied in a model of its own, which is far quicker to validate than the whole.
        for (String part : List.of("entities", "patterns")) {
            for (JsonNode element : root.remove(part)) {
                ObjectNode alone = root.deepCopy().retain("keyloom", "name", "target");
                alone.putArray("tables");
                alone.putArray(part).add(element);
                vary(alone.get(part), () -> compare.accept(alone));
            }
        }
        root.putArray("entities");
        root.putArray("patterns");
        vary(root, () -> compare.accept(root));

        assertThat(verdicts).hasSizeGreaterThan(2000).contains(true, false);
    }

    @Test
    void schemaReaderAndWriterAgreeOnContainers() {
        JsonNode root = Json.MAPPER.readTree(ModelText.EVERY_CONTAINER_MEMBER);

        assertThat(ModelText.write(ModelText.read(ModelText.EVERY_CONTAINER_MEMBER)))
                .isEqualTo(ModelText.EVERY_CONTAINER_MEMBER);
        assertThat(SCHEMA.validate(root)).isEmpty();
        vary(
                root.get("tables"),
                () -> assertThat(SCHEMA.validate(root).isEmpty()).as("%s", root).isEqualTo(isRead(root)));
    }

    @ParameterizedTest
    @EnumSource
    void aDesignWrittenByHandValidates(Design design) {
        assertThat(SCHEMA.validate(Json.MAPPER.readTree(design.text()))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"string, true", "binary, true", "N, true", "boolean, false", "Number, false"})
    void schemaAndReaderAgreeOnKeyTypes(String type, boolean accepted) {
        JsonNode root = Json.MAPPER.readTree(ModelText.EVERY_MEMBER.replaceFirst("number", type));
        assertThat(List.of(isRead(root), SCHEMA.validate(root).isEmpty())).containsOnly(accepted);
    }

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "/tables/0, /$defs/table",
        "/tables/0/indexes/0, /$defs/index",
        "/tables/0/facets/0, /$defs/facet",
        "/scale, /$defs/scale",
        "/entities/0, /$defs/entity",
        "/entities/0/hottest, /$defs/entity/properties/hottest",
        "/entities/0/attributes/id, /$defs/attribute",
        "/entities/0/attributes/n/counts, /$defs/duplicate",
        "/entities/0/relations/parent, /$defs/relation",
        "/entities/0/constraints/0, /$defs/constraint",
        "/patterns/0, /$defs/pattern",
        "/patterns/0/intent, /$defs/intent/anyOf/0",
        "/patterns/1/intent, /$defs/intent/anyOf/2",
        "/patterns/0/steps/0, /$defs/request/anyOf/0",
        "/patterns/0/steps/1, /$defs/request/anyOf/1",
        "/patterns/0/steps/2, /$defs/request/anyOf/2",
        "/patterns/1/steps/0, /$defs/step/anyOf/1",
        "/patterns/1/steps/0/transaction/0, /$defs/request/anyOf/3",
        "/patterns/1/steps/0/transaction/1, /$defs/request/anyOf/4",
        "/patterns/1/steps/0/transaction/2, /$defs/request/anyOf/5",
        "/patterns/1/steps/0/transaction/3, /$defs/request/anyOf/6",
        "/patterns/1/steps/1, /$defs/step/anyOf/2",
        "/patterns/1/steps/2, /$defs/step/anyOf/3",
        "/patterns/0/examples/0, /$defs/example",
        "/patterns/0/examples/0/expect, /$defs/expectation"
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
