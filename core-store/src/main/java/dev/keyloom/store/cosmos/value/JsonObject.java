package dev.keyloom.store.cosmos.value;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.store.cosmos.error.CosmosException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Its map is not copied, so that a stored document can be read lazily. Nobody may change it. */
public record JsonObject(Map<String, JsonValue> members) implements JsonValue {
    public static JsonObject parse(String json) {
        if (JsonCodec.parse(json) instanceof JsonObject object) {
            return object;
        }
        throw CosmosException.invalid("Expected a JSON object");
    }

    @Override
    public JsonValue get(String name) {
        return requireNonNullElse(members.get(name), Undefined.UNDEFINED);
    }

    /** With undefined, without the member. */
    public JsonObject with(String name, JsonValue value) {
        var changed = new LinkedHashMap<>(members);
        changed.compute(name, (_, _) -> value.isDefined() ? value : null);
        return new JsonObject(changed);
    }

    @Override
    public String toString() {
        return JsonCodec.text(this);
    }
}
