package dev.keyloom.check;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Map;
import java.util.Optional;

/** Numbers whose spelling in a sort key is out of their order, so that ranges miss them and lists misplace them. */
final class Misfits {
    private Misfits() {}

    static Optional<String> in(Mapping mapping, Map<String, Value> values) {
        if (!mapping.hasTable() || mapping.target().holdsDocuments()) {
            return Optional.empty();
        }
        return mapping.table().sources().stream()
                .flatMap(source -> mapping.table().keyOf(source).sort().stream())
                .filter(mapping.keys().templates()::containsKey)
                .flatMap(key -> mapping.keys().template(key).placeholders().stream()
                        .flatMap(part -> Optional.ofNullable(values.get(part.attribute()))
                                .flatMap(value -> reason(part, value)
                                        .map(reason -> "%s %s does not sort in %s, since %s"
                                                .formatted(part.attribute(), PartiQlText.of(value), key, reason)))
                                .stream()))
                .findFirst();
    }

    private static Optional<String> reason(KeyTemplate.Placeholder part, Value value) {
        if (part.format() instanceof Format.Padded(int width) && value instanceof NumberValue(var number)) {
            return number.signum() < 0
                    ? Optional.of("it is negative")
                    : Optional.of("it outgrows its padding").filter(_ -> number.precision() - number.scale() > width);
        }

        return Optional.empty();
    }
}
