package dev.keyloom.store.cosmos.value;

import java.util.List;
import java.util.stream.Stream;

public record JsonArray(List<JsonValue> elements) implements JsonValue {
    /** Leaves out what is undefined. */
    public static JsonArray of(Stream<? extends JsonValue> elements) {
        return new JsonArray(elements.<JsonValue>map(element -> element)
                .filter(JsonValue::isDefined)
                .toList());
    }
}
