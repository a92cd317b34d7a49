package dev.keyloom.exchange.infer;

import dev.keyloom.model.Model;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.List;

/** Entities in a line each, as the chart shows them. */
public final class Charts {
    private Charts() {}

    /** Such as "Order 2: USER#{userId} / ORDER#{orderId}", with the number of items and every template. */
    public static List<String> of(Model model) {
        return model.entities().stream()
                .map(entity -> "%s %d: %s"
                        .formatted(
                                entity.name(),
                                entity.items().size(),
                                String.join(" / ", entity.keys().values()))
                        .strip())
                .toList();
    }

    /** Such as "userId: string → User, in keys only". */
    public static List<String> attributesOf(Model model, String entity) {
        Mapping mapping = Mappings.of(model).require(entity);
        return mapping.attributes().stream()
                .map(attribute -> attribute.name() + ": " + mapping.describe(attribute))
                .toList();
    }
}
