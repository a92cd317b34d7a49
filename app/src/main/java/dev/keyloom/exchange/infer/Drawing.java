package dev.keyloom.exchange.infer;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The entity that a sketch becomes, with the items that it renders exactly.
 *
 * @param misfits the items of the kind that it does not
 */
record Drawing(Sketch sketch, Entity entity, List<Item> misfits) {
    /** Names beyond so many are data, such as one for each day. Items keep them without a declaration. */
    private static final int MOST_ATTRIBUTES = 200;

    static Drawing of(Sketch sketch) {
        List<SparseIndex> sparse = sketch.table().indexes().stream()
                .flatMap(index -> SparseIndex.of(sketch, index).stream())
                .toList();
        Map<String, String> keys = builtKeys(sketch, sparse);
        List<Slot> inKeys = sketch.slotsIn(keys.keySet());
        List<Slot> slots = Stream.concat(
                        sketch.slots().stream()
                                .filter(slot -> slot.stored()
                                        || inKeys.stream()
                                                .anyMatch(used -> used.name().equals(slot.name()))),
                        sparse.stream().flatMap(index -> index.flag().stream()))
                .toList();
        var conditions = new LinkedHashMap<String, String>();
        sparse.forEach(index -> conditions.put(index.index().name(), index.condition()));
        Entity entity = Entity.named(sketch.name(), sketch.table().name())
                .withFacet(sketch.kind().facet())
                .withAttributes(attributesOf(sketch.kind(), slots, keys.keySet()))
                .withKeys(keys)
                .withSparse(conditions);
        return adopting(
                sketch, entity, slots.stream().filter(slot -> !slot.stored()).toList());
    }

    /** A key that some items lack, for no reason that its template or a condition gives, is an attribute like any other. */
    private static Map<String, String> builtKeys(Sketch sketch, List<SparseIndex> sparse) {
        var keys = new LinkedHashMap<String, String>();
        sketch.templates().forEach((key, template) -> {
            boolean conditional = sparse.stream()
                    .anyMatch(index -> index.index().key().names().contains(key));
            if (!template.equals(KeyTemplate.of(key)) && (conditional || !SparseIndex.overreaches(sketch, key))) {
                keys.put(key, template.text());
            }
        });
        return keys;
    }

    /** What the keys are made from, then the type, then the rest as the items have them. */
    private static List<Attribute> attributesOf(Kind kind, List<Slot> slots, Set<String> builtKeys) {
        var censuses = new LinkedHashMap<String, Census>();
        var unstored = new HashSet<String>();
        for (Slot slot : slots) {
            var census = new Census();
            censuses.put(slot.name(), census);
            if (!slot.stored()) {
                unstored.add(slot.name());
                slot.present().forEach(census::add);
            }
        }
        kind.type().ifPresent(type -> censuses.putIfAbsent(type.attribute(), new Census()));
        for (Item item : kind.items()) {
            item.toMap().forEach((name, value) -> {
                if (!builtKeys.contains(name) && (censuses.size() < MOST_ATTRIBUTES || censuses.containsKey(name))) {
                    censuses.computeIfAbsent(name, _ -> new Census()).add(value);
                }
            });
        }
        var attributes = new ArrayList<Attribute>();
        censuses.forEach((name, census) -> declaration(name, census, kind, slots)
                .ifPresent(attribute ->
                        attributes.add(attribute.with(Attribute.Trait.UNSTORED, unstored.contains(name)))));
        return attributes;
    }

    private static Optional<Attribute> declaration(String name, Census census, Kind kind, List<Slot> slots) {
        if (kind.isTypeAttribute(name)) {
            return Optional.of(Attribute.named(name).withConstant(kind.type().map(type -> Value.of(type.value()))));
        }
        // A key can be made only from what is declared, however mixed its values are.
        boolean needed = slots.stream().anyMatch(slot -> slot.name().equals(name));
        return census.attribute(name, kind.items().size())
                .or(() -> Optional.of(Attribute.named(name)).filter(_ -> needed));
    }

    /** The values in the keys are known by now, so no key needs parsing, and one that could be read in two ways is no obstacle. */
    private static Drawing adopting(Sketch sketch, Entity entity, List<Slot> unstored) {
        Mapping mapping = Mappings.of(new Model("", List.of(sketch.table())).withEntities(List.of(entity)))
                .require(entity.name());
        List<Item> items = sketch.kind().items();
        List<Optional<Item>> adopted = IntStream.range(0, items.size())
                .parallel()
                .mapToObj(row -> mapping.adopt(items.get(row), valuesAt(row, unstored)))
                .toList();
        return new Drawing(
                sketch,
                entity.withItems(adopted.stream().flatMap(Optional::stream).toList()),
                IntStream.range(0, items.size())
                        .filter(row -> adopted.get(row).isEmpty())
                        .mapToObj(items::get)
                        .toList());
    }

    private static Item valuesAt(int row, List<Slot> slots) {
        var values = new LinkedHashMap<String, Value>();
        for (Slot slot : slots) {
            if (slot.values().get(row) instanceof Value value) {
                values.put(slot.name(), value);
            }
        }
        return Item.of(values);
    }
}
