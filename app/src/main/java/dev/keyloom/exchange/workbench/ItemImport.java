package dev.keyloom.exchange.workbench;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.JsonAt;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.node.ArrayNode;

/** Reads the elements of a TableData array. */
final class ItemImport {
    private final Report report;
    private final ArrayNode setAside;

    ItemImport(Report report, ArrayNode setAside) {
        this.report = report;
        this.setAside = setAside;
    }

    List<Draft> read(List<JsonAt> elements) {
        return elements.stream().flatMap(element -> read(element).stream()).toList();
    }

    private Optional<Draft> read(JsonAt element) {
        if (!element.node().isObject()) {
            return keepAside(element, "An element that is no item");
        }
        var attributes = new LinkedHashMap<String, Value>();
        try {
            for (var attribute : element.node().properties()) {
                String name = attribute.getKey();
                Consumer<String> repaired =
                        repair -> report.add(Note.Kind.REPAIRED, repair, element.path() + "." + name);
                if (attribute.getValue().isObject() && attribute.getValue().isEmpty()) {
                    repaired.accept(
                            "The attribute " + name + " is {}, with neither a type nor a value, and was removed");
                } else {
                    attributes.put(name, new ValueRepair(repaired).read(attribute.getValue()));
                }
            }
            return attributes.isEmpty()
                    ? keepAside(element, "An empty item")
                    : Optional.of(new Draft(element, Item.of(attributes)));
        } catch (DynamoException refusal) {
            return keepAside(element, "An item that DynamoDB cannot hold (" + Wording.reason(refusal) + ")");
        }
    }

    private Optional<Draft> keepAside(JsonAt element, String what) {
        setAside.addObject().put("place", element.path()).set("item", element.node());
        report.add(
                Note.Kind.NOT_LOADED,
                what + " is set aside in the model file, under " + Leftovers.SET_ASIDE,
                element.path());
        return Optional.empty();
    }
}
