package dev.keyloom.migrate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that decides the value of a key. Attributes go by their newer names, so that a rename alone changes nothing. */
record Spelling(String template, boolean isBuilt, List<Input> inputs, Expression condition) {
    /** What the design itself says of an attribute's value. */
    record Input(Optional<Value> constant, Shards shards) {
        static Input of(Attribute attribute, Map<String, String> renamed) {
            Shards shards = attribute.shards();
            return new Input(
                    attribute.constant(), new Shards(shards.count(), renamed.getOrDefault(shards.by(), shards.by())));
        }
    }

    static Optional<Spelling> of(Mapping mapping, String key, Map<String, String> renamed) {
        return Optional.ofNullable(mapping.keys().templates().get(key))
                .map(template -> new Spelling(
                        template.renamed(renamed).text(),
                        mapping.keys().isBuilt(key),
                        template.attributes().stream()
                                .map(mapping::require)
                                .map(each -> Input.of(each, renamed))
                                .toList(),
                        mapping.keys().conditionFor(key)));
    }
}
