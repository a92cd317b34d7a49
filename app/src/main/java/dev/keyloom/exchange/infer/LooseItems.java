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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The items of a table that belong to no entity, and that could join one without changing what the table stores. */
final class LooseItems {
    private LooseItems() {}

    /** By facet, the table's own under the empty name. */
    static List<Facet> of(Model model, Table table) {
        List<Mapping> mappings = Mappings.of(model).in(table.name());
        // Of two items with one key only the first is loaded, and moving either could change which that is.
        Predicate<Item> movable = TroubledItems.of(
                        Rendering.of(table, mappings, null).table())
                .negate()
                .and(unclaimed(mappings));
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
}
