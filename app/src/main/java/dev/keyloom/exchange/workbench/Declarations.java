package dev.keyloom.exchange.workbench;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Workbench declares each attribute of a table once, with one type. */
final class Declarations {
    private Declarations() {}

    /** Every attribute in the order met, with the types of its values in the order met. */
    static Map<String, Set<ValueType>> typesByAttribute(List<Item> items) {
        var types = new LinkedHashMap<String, Set<ValueType>>();
        items.forEach(item -> item.toMap()
                .forEach((name, value) ->
                        types.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(value.type())));
        return types;
    }

    static ObjectNode declare(ObjectNode attribute, String name, ValueType type) {
        return attribute.put("AttributeName", name).put("AttributeType", type.name());
    }
}
