package dev.keyloom.exchange.infer;

import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Picks out the items that loading would refuse, and those whose key a refused one repeats, far faster than loading does. */
public final class TroubledItems {
    private TroubledItems() {}

    /** A test for the very items of the table. All are troubled if the table itself is refused. */
    public static Predicate<Item> of(Table table) {
        return Schemas.of(table, _ -> {})
                .map(schema -> among(table.allItems(), new TableLayout(schema)))
                .orElse(_ -> true);
    }

    private static Predicate<Item> among(List<Item> items, TableLayout layout) {
        Set<Item> troubled = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<ByteBuffer, Item> firstByKey = HashMap.newHashMap(items.size());
        for (Item item : items) {
            try {
                if (firstByKey.putIfAbsent(ByteBuffer.wrap(layout.admit(item)), item) instanceof Item first) {
                    troubled.add(first);
                    troubled.add(item);
                }
            } catch (DynamoException refusal) {
                troubled.add(item);
            }
        }
        return troubled::contains;
    }
}
