package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.UNBOUNDED;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static dev.keyloom.store.dynamo.api.Shape.text;
import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Reads keys and indexes, whose attributes get their types from the request's AttributeDefinitions. */
final class SchemaInput {
    private static final Shape ATTRIBUTE_NAME = text(1, Names.MAX_LENGTH);
    private static final Shape KEY_ELEMENT = structure("KeySchemaElement")
            .required("AttributeName", ATTRIBUTE_NAME)
            .required("KeyType", choice("HASH", "RANGE"));

    static final Shape KEY = list(KEY_ELEMENT, 1, 2);
    static final Shape DEFINITIONS = list(structure("AttributeDefinition")
            .required("AttributeName", ATTRIBUTE_NAME)
            .required("AttributeType", choice("B", "N", "S")));

    private static final Shape.Structure INDEX = structure("Index")
            .required("IndexName", Members.NAME)
            .required(
                    "Projection",
                    structure("Projection")
                            .optional("ProjectionType", choice("ALL", "INCLUDE", "KEYS_ONLY"))
                            .optional("NonKeyAttributes", list(ATTRIBUTE_NAME, 1, UNBOUNDED)));

    static final Shape LOCAL_INDEX = INDEX.required("KeySchema", KEY);
    static final Shape GLOBAL_INDEX = INDEX.required(
                    "KeySchema", list(KEY_ELEMENT, 1, 2 * KeySchema.MAX_ATTRIBUTES_PER_PART))
            .with(BillingInput.UNITS);

    private final SequencedMap<String, ValueType> types = new LinkedHashMap<>();

    SchemaInput(Input request) {
        for (Input definition : request.list("AttributeDefinitions")) {
            if (types.put(definition.text("AttributeName"), ValueType.valueOf(definition.text("AttributeType")))
                    != null) {
                throw DynamoException.invalidParameter("Cannot have two attributes with the same name");
            }
        }
    }

    TableSchema table(Input request) {
        if (request.list("KeySchema").size() > types.size()) {
            throw DynamoException.invalid("Invalid KeySchema: Some index key attribute have no definition");
        }
        KeySchema key = keyOf(request, false);
        var indexes = new ArrayList<>(indexes(request, "LocalSecondaryIndexes", true));
        indexes.addAll(indexes(request, "GlobalSecondaryIndexes", false));
        var table = new TableSchema(request.table(), key, indexes);
        List<String> used =
                table.keyAttributes().stream().map(KeyAttribute::name).toList();
        if (used.size() < types.size()) {
            throw DynamoException.invalidParameter(
                    indexes.isEmpty()
                            ? "Number of attributes in KeySchema does not exactly match number of attributes defined in AttributeDefinitions"
                            : "Some AttributeDefinitions are not used. AttributeDefinitions: " + types.keySet()
                                    + ", keys used: " + used);
        }
        return table;
    }

    IndexSchema index(Input index, boolean local) {
        return new IndexSchema(
                index.text("IndexName"), local, keyOf(index, !local), projectionOf(index.structure("Projection")));
    }

    private List<IndexSchema> indexes(Input request, String member, boolean local) {
        if (request.has(member) && request.list(member).isEmpty()) {
            throw DynamoException.invalidParameter("List of " + member + " is empty");
        }
        return request.list(member).stream().map(index -> index(index, local)).toList();
    }

    private KeySchema keyOf(Input owner, boolean mayHaveSeveral) {
        List<Input> elements = owner.list("KeySchema");
        List<String> names =
                elements.stream().map(element -> element.text("AttributeName")).toList();
        if (!types.keySet().containsAll(names)) {
            throw DynamoException.invalidParameter(
                    "Some index key attributes are not defined in AttributeDefinitions. Keys: " + names
                            + ", AttributeDefinitions: " + types.keySet());
        }
        List<String> kinds =
                elements.stream().map(element -> element.text("KeyType")).toList();
        int hashes = Collections.frequency(kinds, "HASH");
        if (!kinds.getFirst().equals("HASH")) {
            throw DynamoException.invalid("Invalid KeySchema: The first KeySchemaElement is not a HASH key type");
        }
        if (hashes > 1 && !mayHaveSeveral) {
            throw DynamoException.invalid("Invalid KeySchema: The second KeySchemaElement is not a RANGE key type");
        }
        if (kinds.lastIndexOf("HASH") >= hashes) {
            throw DynamoException.invalid(
                    "Invalid KeySchema: All HASH KeySchemaElements must come before any RANGE KeySchemaElement");
        }
        List<KeyAttribute> attributes = names.stream()
                .map(name -> new KeyAttribute(name, requireNonNull(types.get(name))))
                .toList();
        return new KeySchema(attributes.subList(0, hashes), attributes.subList(hashes, attributes.size()));
    }

    private static IndexProjection projectionOf(Input projection) {
        if (!projection.has("ProjectionType")) {
            throw DynamoException.invalidParameter("Unknown ProjectionType: null");
        }
        String type = projection.text("ProjectionType");
        boolean named = projection.has("NonKeyAttributes");
        if (named != type.equals("INCLUDE")) {
            throw DynamoException.invalidParameter("ProjectionType is " + type + ", but NonKeyAttributes is "
                    + (named ? "specified" : "not specified"));
        }
        return new IndexProjection(type.equals("ALL"), projection.texts("NonKeyAttributes"));
    }
}
