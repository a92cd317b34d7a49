package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.JsonNode;

/** A request, or a structure in one, that has passed its {@link ShapeCheck}. A member that is null is absent. */
record Input(JsonNode node) {
    /** The service drops a fraction, and takes a number that is too large for the largest. */
    static long wholeOf(JsonNode number) {
        return number.isIntegralNumber() && number.canConvertToLong()
                ? number.longValue()
                : (long) Double.parseDouble(number.asString());
    }

    boolean has(String name) {
        return node.hasNonNull(name);
    }

    /** Empty if it is absent. */
    String text(String name) {
        return text(name, "");
    }

    String text(String name, String otherwise) {
        return has(name) ? node.get(name).stringValue() : otherwise;
    }

    boolean flag(String name, boolean otherwise) {
        return has(name) ? node.get(name).booleanValue() : otherwise;
    }

    long whole(String name, long otherwise) {
        return has(name) ? wholeOf(node.get(name)) : otherwise;
    }

    /** For a member whose shape keeps it within an int. */
    int count(String name, int otherwise) {
        return (int) whole(name, otherwise);
    }

    /** One that is absent has no members. */
    Input structure(String name) {
        return new Input(node.path(name));
    }

    List<Input> list(String name) {
        return structure(name).elements();
    }

    List<String> texts(String name) {
        return node.path(name).valueStream().map(JsonNode::stringValue).toList();
    }

    SequencedMap<String, Input> map(String name) {
        var entries = new LinkedHashMap<String, Input>();
        node.path(name).properties().forEach(entry -> entries.put(entry.getKey(), new Input(entry.getValue())));
        return entries;
    }

    List<Input> elements() {
        var elements = new ArrayList<Input>(node.size());
        node.values().forEach(element -> elements.add(new Input(element)));
        return elements;
    }

    /** The table that TableName gives by its name or its ARN. */
    String table() {
        return Arns.tableNameIn(text("TableName"));
    }

    Item item(String name) {
        return structure(name).asItem();
    }

    List<Value> values(String name) {
        return list(name).stream().map(Input::asValue).toList();
    }

    Item asItem() {
        return read(DynamoJson::readItem);
    }

    Value asValue() {
        return read(DynamoJson::readValue);
    }

    private <T> T read(Function<JsonParser, T> reader) {
        try (JsonParser json = node.traverse(ObjectReadContext.empty())) {
            json.nextToken();
            return reader.apply(json);
        }
    }
}
