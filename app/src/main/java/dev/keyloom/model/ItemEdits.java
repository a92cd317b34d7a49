package dev.keyloom.model;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.RefusedException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits of a table's sample. Each refuses an item that the database would refuse, and none overwrites another item. */
public final class ItemEdits {
    private ItemEdits() {}

    public static Table add(Table table, Item item) {
        return table.withItems(Lists.plus(table.items(), fitted(table, item, null)), table.facets());
    }

    /** The new item takes the old one's place, in its facet if it has one. Its key may differ. */
    public static Table replace(Table table, Item old, Item item) {
        Item stored = fitted(table, item, old);
        return changeFirst(table, old, (list, position) -> Lists.replacing(list, position, stored));
    }

    /** Removes one occurrence of each item. */
    public static Table remove(Table table, List<Item> items) {
        if (items.size() == 1) {
            return changeFirst(table, items.getFirst(), Lists::without);
        }
        var unwanted = new HashSet<>(items);
        return table.withEachList(
                list -> list.stream().filter(item -> !unwanted.remove(item)).toList());
    }

    /** Gives an item another value for one attribute, or with null takes the attribute away. */
    public static Item set(Item item, String attribute, @Nullable Value value) {
        try {
            return value == null ? item.without(attribute) : item.with(attribute, value);
        } catch (DynamoException refusal) {
            throw new EditRefusedException(refusal);
        }
    }

    /** An item of these attributes, in the order that an earlier one had them, so that an edit is a small diff. */
    public static Item inOrderOf(Item earlier, Map<String, Value> attributes) {
        var ordered = new LinkedHashMap<String, Value>();
        earlier.names().stream()
                .filter(attributes::containsKey)
                .forEach(name -> ordered.put(name, attributes.get(name)));
        ordered.putAll(attributes);
        return itemOf(ordered);
    }

    public static Item itemOf(Map<String, Value> attributes) {
        try {
            return Item.of(attributes);
        } catch (DynamoException refusal) {
            throw new EditRefusedException(refusal);
        }
    }

    /** Adds items, and where one's key is already there, sets its attributes on that item. */
    public static Table merge(Table table, List<Item> items) {
        ItemRules rules = rulesOf(table);
        var byKey = new LinkedHashMap<Item, Item>();
        for (int row = 0; row < items.size(); row++) {
            try {
                rules.requireKey(items.get(row));
                byKey.merge(items.get(row).only(table.key().names()), items.get(row), ItemEdits::overlay);
            } catch (RefusedException refusal) {
                throw new EditRefusedException("Item " + (row + 1) + ": " + Wording.reason(refusal));
            }
        }
        Table merged =
                table.withEachItem(old -> byKey.remove(old.only(table.key().names())) instanceof Item more
                        ? admitted(rules, overlay(old, more))
                        : old);
        Stream<Item> added = byKey.values().stream().map(item -> admitted(rules, item));
        return merged.withItems(Stream.concat(merged.items().stream(), added).toList(), merged.facets());
    }

    /** Carries what the engine did to a copy of the table into it. */
    public static Table record(Table table, List<ItemChange> writes) {
        Table result = table;
        for (ItemChange write : writes) {
            result = record(result, write.before(), write.after());
        }
        return result;
    }

    private static Table record(Table table, @Nullable Item before, @Nullable Item after) {
        if (before == null) {
            return after == null ? table : table.withItems(Lists.plus(table.items(), after), table.facets());
        }
        return after == null
                ? remove(table, List.of(before))
                : changeFirst(table, before, (list, position) -> Lists.replacing(list, position, after));
    }

    /** One item with the attributes of another set on it. */
    public static Item overlay(Item under, Item over) {
        Map<String, Value> attributes = under.toMap();
        attributes.putAll(over.toMap());
        return Item.of(attributes);
    }

    private static Item fitted(Table table, Item item, @Nullable Item replaced) {
        Item stored = admitted(rulesOf(table), item);
        Predicate<Item> sameKey = table.key().sameAs(stored);
        if ((replaced == null || !sameKey.test(replaced))
                && table.allItems().stream().anyMatch(sameKey)) {
            throw new EditRefusedException("Another item already has the key " + Wording.keyOf(stored, table.key()));
        }
        return stored;
    }

    /** The item as its table would give it back. */
    public static Item admitted(ItemRules rules, Item item) {
        try {
            return rules.admit(item);
        } catch (RefusedException refusal) {
            throw new EditRefusedException(refusal);
        }
    }

    public static ItemRules rulesOf(Table table) {
        return ItemRules.of(table)
                .orElseThrow(() -> new EditRefusedException("%s would refuse the %s itself. Mend that first"
                        .formatted(table.target().label(), table.target().table())));
    }

    private static Table changeFirst(Table table, Item item, BiFunction<List<Item>, Integer, List<Item>> change) {
        var found = new AtomicBoolean();
        Table changed = table.withEachList(list -> {
            int position = found.get() ? -1 : list.indexOf(item);
            if (position < 0) {
                return list;
            }
            found.set(true);
            return change.apply(list, position);
        });
        if (!found.get()) {
            throw new EditRefusedException("The item has changed in the meantime");
        }
        return changed;
    }
}
