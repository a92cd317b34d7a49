package dev.keyloom.exchange.infer;

import dev.keyloom.model.Facet;
import dev.keyloom.model.Kept;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Recogniser;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The items of a table that belong to no entity, and that could join one without changing what the table stores. */
final class LooseItems {
    private LooseItems() {}

    /** By facet, the table's own under the empty name. */
    static List<Facet> of(Model model, Table table) {
        List<Mapping> mappings = Mappings.of(model).in(table.name());
        Predicate<Item> movable = movable(table, mappings).and(unclaimed(mappings));
        var lists = new ArrayList<>(List.of(new Facet("", table.items(), Kept.NOTHING)));
        // An entity finds its facet by name, so it cannot be in one without a name, or in the second of a name.
        var names = new HashSet<>(Set.of(""));
        table.facets().stream().filter(facet -> names.add(facet.name())).forEach(lists::add);
        return lists.stream()
                .map(list ->
                        list.withItems(list.items().stream().filter(movable).toList()))
                .toList();
    }

    /** An item that an entity already renders needs no new one. */
    private static Predicate<Item> unclaimed(List<Mapping> mappings) {
        var recogniser = new Recogniser(mappings);
        return item -> mappings.isEmpty()
                || recogniser.recognise(item).stream()
                        .allMatch(mapping -> mapping.adopt(item, Item.EMPTY).isEmpty());
    }

    /** Of two items with one key only the first is loaded, and moving either could change which that is. */
    private static Predicate<Item> movable(Table table, List<Mapping> mappings) {
        List<String> key = table.key().names();
        var firstByKey = new HashMap<Item, Item>();
        Set<Item> stuck = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Item item : Rendering.of(table, mappings, null).table().allItems()) {
            if (!hasKey(item, key, table)) {
                stuck.add(item);
            } else if (firstByKey.putIfAbsent(item.only(key), item) instanceof Item first) {
                stuck.add(first);
                stuck.add(item);
            }
        }
        return item -> !key.isEmpty() && !stuck.contains(item);
    }

    private static boolean hasKey(Item item, List<String> key, Table table) {
        for (String name : key) {
            if (!(item.get(name) instanceof Scalar value)
                    || value.type() != table.keyType(name)
                    || value.text().isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
