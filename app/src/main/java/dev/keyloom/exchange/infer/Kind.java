package dev.keyloom.exchange.infer;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Items that will be one entity.
 *
 * @param facet the facet that all of them are in; empty for none
 * @param type the constant that they name their kind in
 * @param outline what the file says about them
 */
record Kind(String facet, Optional<Type> type, Optional<Outline> outline, List<Item> items) {
    /** A chart with more would be no help. */
    static final int MOST_IN_A_TABLE = 200;

    record Type(String attribute, String value) {}

    Kind describedBy(Outline other) {
        return new Kind(facet, type, Optional.of(other), items);
    }

    boolean isTypeAttribute(String name) {
        return type.filter(constant -> constant.attribute().equals(name)).isPresent();
    }

    /** Each item's value of an attribute, in the order of the items. */
    List<@Nullable Value> column(String attribute) {
        return new AbstractList<@Nullable Value>() {
            @Override
            public @Nullable Value get(int row) {
                return items.get(row).get(attribute);
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }
}
