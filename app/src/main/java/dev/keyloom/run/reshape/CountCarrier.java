package dev.keyloom.run.reshape;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.ItemChange;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out the writes that bring a sandbox's shards and counts from the design that it was built with to another. */
public final class CountCarrier {
    private record Place(String table, Item key) {}

    private final Sample old;
    private final Mappings design;

    /** What each item that changes becomes, which is nothing if it goes. */
    private final Map<Place, Optional<Item>> outcome = new LinkedHashMap<>();

    private CountCarrier(Sample old, Model design) {
        this.old = old;
        this.design = Mappings.of(design);
    }

    /** Whether a read of the design would miss items of the sandbox, since their shards are no longer counted. */
    public static boolean strands(Model built, Model design) {
        return design.entities().stream()
                .anyMatch(entity -> built.entity(entity.name())
                        .filter(was -> was.keys().equals(entity.keys())
                                && !shardsOf(was).equals(shardsOf(entity)))
                        .isPresent());
    }

    /** Whether a count is kept in another place, or shards stand in another key. */
    public static boolean moves(Model built, Model design) {
        Mappings before = Mappings.of(built);
        Mappings after = Mappings.of(design);
        return movedCounts(before, after).findAny().isPresent()
                || resharded(before, after)
                        .anyMatch(mapping -> !before.require(mapping.name())
                                .entity()
                                .keys()
                                .equals(mapping.entity().keys()));
    }

    /** The sandbox is seen through the design that it was built with. Each write has the whole item, and so can be repeated. */
    public static List<ItemChange> writesFor(Sample sandbox, Model design) {
        var carrier = new CountCarrier(sandbox, design);
        resharded(sandbox.mappings(), carrier.design).forEach(carrier::reshard);
        movedCounts(sandbox.mappings(), carrier.design).forEach(carrier::move);
        return carrier.outcome.entrySet().stream()
                .map(each -> new ItemChange(
                        each.getKey().table(),
                        each.getKey().key(),
                        each.getValue().orElse(null)))
                .toList();
    }

    /** A design as far as {@link #writesFor} brings a sandbox to it. */
    public static Model reached(Model built, Model design) {
        Mappings before = Mappings.of(built);
        Mappings after = Mappings.of(design);
        Set<String> carried = Stream.concat(
                        resharded(before, after).map(Mapping::name),
                        movedCounts(before, after)
                                .flatMap(link -> Stream.of(keeperIn(before, link), keeperIn(after, link)))
                                .flatMap(Optional::stream)
                                .map(keeper -> keeper.holder().name()))
                .collect(toSet());
        return built.withEntities(Stream.concat(
                        design.entities().stream().filter(entity -> carried.contains(entity.name())),
                        built.entities().stream().filter(entity -> !carried.contains(entity.name())))
                .toList());
    }

    private void reshard(Mapping now) {
        Mapping was = old.mappings().require(now.name());
        Map<String, Value> firstShards =
                shardsOf(now.entity()).keySet().stream().collect(toMap(name -> name, _ -> Value.of(0)));
        var before = new HashSet<Item>();
        var values = new ArrayList<Item>();
        old.forEachItemOf(was, item -> {
            before.add(item);
            Map<String, Value> own = was.valuesOf(item).toMap();
            own.keySet()
                    .removeIf(name ->
                            was.attribute(name).filter(Attribute::isComputed).isPresent());
            firstShards.forEach(own::putIfAbsent);
            values.add(Folding.intoRange(now, Item.of(own)));
        });
        List<Item> after = (Counter.amountsOf(now).isEmpty() ? values : Folding.added(now, values))
                .stream().map(now::render).toList();
        Set<Item> unchanged = after.stream().filter(before::contains).collect(toSet());
        before.stream()
                .filter(item -> !unchanged.contains(item))
                .forEach(item -> outcome.put(placeOf(was, item), Optional.empty()));
        after.stream()
                .filter(item -> !unchanged.contains(item))
                .forEach(item -> outcome.put(placeOf(now, item), Optional.of(item)));
    }

    private void move(Mappings.Link link) {
        Optional<Keeper> from = keeperIn(old.mappings(), link);
        Mappings.Link was = old.mappings()
                .link(
                        old.mappings().require(link.child().name()),
                        link.relation().name());
        Map<List<Value>, BigDecimal> totals = Keeper.totals(was, from, mapping -> {
            var all = new ArrayList<Item>();
            old.forEachItemOf(
                    mapping,
                    item -> all.add(mapping.valuesOf(item)
                            .only(Lists.plus(
                                    from.map(Keeper::held).orElse(was.relation().by()),
                                    from.map(keeper -> keeper.count().name()).orElse("")))));
            return all;
        });
        from.ifPresent(keeper -> change(
                keeper.holder(),
                item -> keeper.isApart() && design.find(keeper.holder().name()).isEmpty()
                        ? Optional.empty()
                        : Optional.of(item.without(keeper.count().name()))));
        keeperIn(design, link).ifPresent(keeper -> {
            String name = keeper.count().name();
            if (keeper.isApart()) {
                Item firstShard = Counter.shardOf(keeper.holder())
                        .map(shard -> Item.of(shard.name(), Value.of(0)))
                        .orElse(Item.EMPTY);
                totals.forEach((parent, total) -> {
                    Item item = keeper.holder()
                            .render(ItemEdits.overlay(Keeper.identified(keeper.held(), parent), firstShard)
                                    .with(name, new NumberValue(total)));
                    outcome.put(placeOf(keeper.holder(), item), Optional.of(item));
                });
            } else {
                change(
                        was.parent(),
                        item -> Optional.of(item.with(
                                name,
                                new NumberValue(totals.getOrDefault(
                                        was.identityOfParent(was.parent().valuesOf(item)), BigDecimal.ZERO)))));
            }
        });
    }

    private void change(Mapping mapping, Function<Item, Optional<Item>> change) {
        old.forEachItemOf(
                mapping,
                item -> outcome.put(
                        placeOf(mapping, item),
                        outcome.getOrDefault(placeOf(mapping, item), Optional.of(item))
                                .flatMap(change)));
    }

    /** Those with other shards, as long as nothing that told their items apart has left the key. */
    private static Stream<Mapping> resharded(Mappings before, Mappings after) {
        return after.all().stream()
                .filter(now -> !shardsOf(now.entity()).isEmpty()
                        && now.embedding().isEmpty()
                        && now.hasTable()
                        && now.keys().covers(now.table().key()))
                .filter(now -> before.find(now.name())
                        .filter(was -> was.table().name().equals(now.table().name())
                                && was.table().key().equals(now.table().key())
                                && now.keyInputs().containsAll(was.keyInputs())
                                && !(shardsOf(was.entity()).equals(shardsOf(now.entity()))
                                        && was.entity()
                                                .keys()
                                                .equals(now.entity().keys())))
                        .isPresent());
    }

    private static Stream<Mappings.Link> movedCounts(Mappings before, Mappings after) {
        return after.all().stream()
                .flatMap(child -> after.parentsOf(child).stream())
                .filter(link -> before.find(link.child().name())
                        .flatMap(
                                child -> child.entity().relation(link.relation().name()))
                        .filter(relation -> relation.to().equals(link.parent().name())
                                && before.find(relation.to()).isPresent())
                        .isPresent())
                .filter(link -> link.parent().embedding().isEmpty()
                        && link.child().embedding().isEmpty())
                .filter(link -> !keeperIn(before, link)
                        .map(Keeper::name)
                        .equals(keeperIn(after, link).map(Keeper::name)));
    }

    private static Optional<Keeper> keeperIn(Mappings mappings, Mappings.Link link) {
        return Keeper.of(
                mappings.link(
                        mappings.require(link.child().name()), link.relation().name()),
                mappings);
    }

    private static Map<String, Shards> shardsOf(Entity entity) {
        return entity.attributes().stream()
                .filter(each -> each.type() == AttributeType.SHARD)
                .collect(toMap(Attribute::name, Attribute::shards));
    }

    private static Place placeOf(Mapping mapping, Item item) {
        return new Place(mapping.table().name(), item.only(mapping.table().key().names()));
    }
}
