package dev.keyloom.run.pattern;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An item that a step read or wrote.
 *
 * @param key its table's key, or for one that is embedded that of its host
 * @param item as the database gave it
 * @param entity its entity's name, or empty if it has none or that cannot be told
 * @param values its attributes, with those that live only in keys
 */
public record Hit(String table, Item key, Item item, String entity, Item values) {

    /** A number that stands for many items. */
    static Hit ofTotal(BigDecimal total) {
        Item values = Item.of(Tally.TOTAL, new NumberValue(total));
        return new Hit("", Item.EMPTY, values, "", values);
    }

    /** An attribute or a key. */
    public @Nullable Value get(String name) {
        return values.get(name) instanceof Value value ? value : item.get(name);
    }

    /** What it adds to a count or a sum. */
    BigDecimal amountIn(Tally tally) {
        String attribute = table.isEmpty() ? Tally.TOTAL : tally.sum();
        return attribute.isEmpty()
                ? BigDecimal.ONE
                : get(attribute) instanceof NumberValue(var number) ? number : BigDecimal.ZERO;
    }

    /** The items of an embedded entity that are inside it. */
    Stream<Hit> inside(Mapping embedded) {
        return embedded.embedding().filter(inside -> inside.host().name().equals(entity)).stream()
                .flatMap(inside -> inside.elementsIn(item).stream()
                        .map(element ->
                                new Hit(table, key, element, embedded.name(), inside.valuesOf(element, values))));
    }
}
