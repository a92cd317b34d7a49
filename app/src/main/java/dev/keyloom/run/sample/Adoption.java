package dev.keyloom.run.sample;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Recogniser;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Carries a change of a table's stored items back into the model. An item joins or stays in an entity only if rendering
 * gives it back exactly; any other is one of the table's own.
 */
public final class Adoption {
    private final Rendering rendering;
    private final Recogniser recogniser;

    /** Each entity's values by position. One that is gone is removed, and a new one comes last. */
    private final Map<String, SortedMap<Integer, Item>> values = new HashMap<>();

    private final Map<Item, Instance> replacedByKey = new HashMap<>();

    private Adoption(Rendering rendering) {
        this.rendering = rendering;
        this.recogniser = new Recogniser(rendering.mappings());
        rendering.mappings().forEach(mapping -> values.put(mapping.name(), new TreeMap<>()));
    }

    /** Edits all of a table's items as it stores them. The earlier rendering, if any, spares rendering them again. */
    public static Model edit(Model model, String table, @Nullable Rendering earlier, UnaryOperator<Table> edit) {
        return absorb(model, table, earlier, edit, false);
    }

    /** Gives each of the table's own items to the entity that renders it, if there is one. */
    public static Model adoptLoose(Model model, String table) {
        return absorb(model, table, null, same -> same, true);
    }

    private static Model absorb(
            Model model, String name, @Nullable Rendering earlier, UnaryOperator<Table> edit, boolean alsoLoose) {
        List<Mapping> mappings = Mappings.of(model).in(name);
        if (mappings.isEmpty()) {
            return model.withTable(name, edit);
        }
        var adoption = new Adoption(Rendering.of(model.table(name).orElseThrow(), mappings, earlier));
        Table own = adoption.separate(edit.apply(adoption.rendering.table()), alsoLoose);
        return model.withTable(name, _ -> own)
                .withEachEntity(entity -> adoption.values.get(entity.name()) instanceof SortedMap<Integer, Item> items
                        ? entity.withItems(List.copyOf(items.values()))
                        : entity);
    }

    /** Takes the entities' items out of an edited table. */
    private Table separate(Table edited, boolean alsoLoose) {
        Set<Item> before = identitiesOf(rendering.table());
        Set<Item> after = identitiesOf(edited);
        for (Item item : rendering.table().allItems()) {
            if (rendering.originOf(item).instance() instanceof Instance instance) {
                if (after.contains(item)) {
                    valuesOf(instance.mapping()).put(instance.position(), instance.values());
                } else {
                    replacedByKey.putIfAbsent(keyOf(item), instance);
                }
            }
        }
        BiFunction<List<Item>, String, List<Item>> remaining = (items, facet) -> items.stream()
                .filter(item -> rendering.originOf(item).instance() == null)
                // An item that was there already stays in its facet, or in none.
                .filter(item -> before.contains(item)
                        ? !(alsoLoose
                                && adopt(
                                        item,
                                        mapping -> mapping.entity().facet().equals(facet)))
                        : !adopt(item, _ -> true))
                .toList();
        return edited.withItems(
                remaining.apply(edited.items(), ""),
                edited.facets().stream()
                        .map(facet -> facet.withItems(remaining.apply(facet.items(), facet.name())))
                        .toList());
    }

    private boolean adopt(Item item, Predicate<Mapping> eligible) {
        if (replacedByKey.remove(keyOf(item)) instanceof Instance old
                && put(old.mapping(), old.position(), old.mapping().adopt(item, old.values()))) {
            return true;
        }
        return recogniser.recognise(item).stream().filter(eligible).anyMatch(mapping -> {
            SortedMap<Integer, Item> items = valuesOf(mapping);
            return put(
                    mapping,
                    Math.max(mapping.entity().items().size(), items.isEmpty() ? 0 : items.lastKey() + 1),
                    mapping.adopt(item, Item.EMPTY));
        });
    }

    private boolean put(Mapping mapping, int position, Optional<Item> adopted) {
        adopted.ifPresent(item -> valuesOf(mapping).put(position, item));
        return adopted.isPresent();
    }

    private SortedMap<Integer, Item> valuesOf(Mapping mapping) {
        return requireNonNull(values.get(mapping.name()));
    }

    private Item keyOf(Item item) {
        return item.only(rendering.table().key().names());
    }

    private static Set<Item> identitiesOf(Table table) {
        Set<Item> items = Collections.newSetFromMap(new IdentityHashMap<>());
        items.addAll(table.allItems());
        return items;
    }
}
