package dev.keyloom.run.pattern;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Optional;

/**
 * A value that the caller gives.
 *
 * @param type that of what it is bound to, if that is known
 * @param source the attribute whose values in the sample are worth offering for it
 * @param required false if it is made up, has a default, or may be absent
 */
public record Parameter(String name, Optional<AttributeType> type, Optional<Origin> source, boolean required) {
    public record Origin(String entity, String attribute) {}

    /** Whether an id or a shard is drawn for it when it is left out. */
    public boolean isDrawn(Mappings mappings) {
        return source.flatMap(origin -> mappings.find(origin.entity())
                        .flatMap(mapping -> mapping.attribute(origin.attribute())
                                .filter(each -> each.type().isId() || each.type() == AttributeType.SHARD)
                                .filter(each -> FreshValues.canMake(each, mapping, mappings))))
                .isPresent();
    }

    /** The value that a person means by a text, as an example would hold it. */
    public Value read(String text) {
        try {
            return AttributeType.toPlain(
                    type.map(known -> ValueText.parse(known.stored(), text)).orElseGet(() -> ValueText.guess(text)));
        } catch (EditRefusedException refusal) {
            throw new DesignException("The parameter %s is a %s, which \"%s\" is not"
                    .formatted(name, type.orElseThrow().label(), text));
        }
    }

    /** A plain value in its stored type. The number 7 serves for the string "7", and the other way round. */
    Value typed(Value plain) {
        if (type.isEmpty() || plain instanceof NullValue) {
            return plain;
        }
        Value value = type.get().fromPlain(plain);
        return value.type() == type.get().stored() ? value : type.get().fromPlain(read(ValueText.of(plain)));
    }
}
