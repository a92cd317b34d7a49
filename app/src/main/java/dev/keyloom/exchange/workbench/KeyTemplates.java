package dev.keyloom.exchange.workbench;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.ValueText;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The key templates of an embedded OneTable schema. Dynobase saves a templated key as an empty string. */
final class KeyTemplates {
    /** {@code ${name}}, or padded on the left with {@code ${name:width}} or {@code ${name:width:character}}. */
    private static final Pattern FIELD = Pattern.compile("\\$\\{([^:}]+)(?::(\\d{1,3})(?::([^}]))?)?}");

    private final JsonNode schema;

    KeyTemplates(JsonNode ofTable, JsonNode ofFile) {
        schema = ofTable.has("models") ? ofTable : ofFile;
    }

    /** The key's value for an item, or null if there is no template or the item lacks something that it needs. */
    @Nullable
    String render(Item item, String key) {
        String entity = Stream.of(schema.path("params").path("typeField").asString("type"), "type", "_type")
                .map(item::get)
                .filter(Objects::nonNull)
                .map(ValueText::of)
                .findFirst()
                .orElse("");
        String template =
                schema.path("models").path(entity).path(key).path("value").asString("");
        Matcher field = FIELD.matcher(template);
        var rendered = new StringBuilder();
        while (field.find()) {
            Value value = field.group(1).equals("_type") ? Value.of(entity) : item.get(field.group(1));
            String text = value == null || value instanceof NullValue ? "" : ValueText.of(value);
            if (text.isEmpty()) {
                return null;
            }
            int missing = field.group(2) == null ? 0 : Math.max(0, Integer.parseInt(field.group(2)) - text.length());
            field.appendReplacement(
                    rendered,
                    Matcher.quoteReplacement(
                            requireNonNullElse(field.group(3), "0").repeat(missing) + text));
        }
        return template.isEmpty() ? null : field.appendTail(rendered).toString();
    }
}
