package dev.keyloom.run.feed;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every count, copy and view should be, worked out naively from all the items. */
public final class Duplicates {
    /** A sandbox of more items is not read whole after every change. */
    public static final int MOST_ITEMS = 100_000;

    /** One value that is wrong. The item is told by its identity, and a value that is missing is empty. */
    public record Stale(String entity, String item, String attribute, String has, String shouldHave) {}

    /** The value that an attribute should have in an item. There is no telling without its parent. */
    private record Truth(Attribute attribute, Function<Item, Optional<Item>> original, String name) {}

    private final Mappings mappings;
    private final Function<Mapping, List<Item>> roots;

    private Duplicates(Mappings mappings, Function<Mapping, List<Item>> roots) {
        this.mappings = mappings;
        this.roots = roots;
    }

    /** Nothing for a sandbox that is too large to tell. */
    public static Optional<List<Stale>> staleIn(Sample sample) {
        if (!sample.isLive()) {
            return Optional.of(staleIn(sample.mappings().all(), sample.mappings(), Nesting::valuesOf));
        }
        var read = new HashMap<String, List<Item>>();
        return Optional.of(sample)
                .filter(_ -> sample.itemCount() <= MOST_ITEMS)
                .map(_ -> staleIn(
                        sample.mappings().all(),
                        sample.mappings(),
                        mapping -> read.computeIfAbsent(mapping.name(), _ -> valuesIn(sample, mapping))));
    }

    /** Those of some entities, given the values of each that is not embedded. */
    public static List<Stale> staleIn(List<Mapping> entities, Mappings mappings, Function<Mapping, List<Item>> roots) {
        return new Duplicates(mappings, roots).stale(entities);
    }

    /** Whether an entity is a view, or has a count or a copy that is to stay true. */
    public static boolean holdsAny(Entity entity) {
        return !entity.viewOf().isEmpty() || entity.attributes().stream().anyMatch(Duplicates::isKept);
    }

    /** The model with its sample made true, but for what is frozen on purpose. */
    public static Model mended(Model model) {
        Model result = model;
        List<Entity> holders =
                model.entities().stream().filter(Duplicates::holdsAny).toList();
        // A copy of a copy takes a further pass.
        for (int pass = 0; pass < holders.size(); pass++) {
            Model before = result;
            for (Entity entity : holders) {
                result = mended(result, entity.name(), Duplicates::isKept);
            }
            if (result.equals(before)) {
                break;
            }
        }
        return result;
    }

    /** The model with a new count or copy worked out for the sample, unless some item has a value for it already. */
    public static Model filledIn(Model model, String entity, String attribute) {
        Mapping mapping = Mappings.of(model).require(entity);
        return Nesting.valuesOf(mapping).stream().anyMatch(values -> values.has(attribute))
                ? model
                : mended(model, entity, each -> each.name().equals(attribute));
    }

    /** The model with some of one entity's counts and copies made true, and all its items if it is a view. */
    public static Model mended(Model model, String entity, Predicate<Attribute> which) {
        var duplicates = new Duplicates(Mappings.of(model), Nesting::valuesOf);
        Mapping mapping = duplicates.mappings.require(entity);
        if (duplicates.mirrorOf(mapping).orElse(null) instanceof List<Item> mirrored) {
            return model.withEntity(entity, view -> view.withItems(mirrored));
        }
        List<Truth> truths = duplicates.truthsOf(mapping, which);
        return truths.isEmpty()
                ? model
                : Nesting.withEachItem(model, mapping, (item, values) -> {
                    Item result = item;
                    for (Truth truth : truths) {
                        if (truth.original().apply(values).orElse(null) instanceof Item original) {
                            result = ItemEdits.set(
                                    result,
                                    truth.attribute().name(),
                                    original.get(truth.name()) instanceof Value value
                                            ? AttributeType.toPlain(value)
                                            : null);
                        }
                    }
                    return result;
                });
    }

    private List<Stale> stale(List<Mapping> entities) {
        var stale = new ArrayList<Stale>();
        for (Mapping mapping : entities) {
            for (Truth truth : truthsOf(mapping, Duplicates::isKept)) {
                for (Item values : valuesOf(mapping)) {
                    String has = textOf(values.get(truth.attribute().name()));
                    truth.original()
                            .apply(values)
                            .map(original -> textOf(original.get(truth.name())))
                            .filter(right -> !right.equals(has))
                            .ifPresent(right -> stale.add(new Stale(
                                    mapping.name(),
                                    nameOf(mapping, values),
                                    truth.attribute().name(),
                                    has,
                                    right)));
                }
            }
            mirrorOf(mapping).ifPresent(mirrored -> stale.addAll(staleInView(mapping, mirrored)));
        }
        return stale;
    }

    private List<Stale> staleInView(Mapping view, List<Item> mirrored) {
        Function<List<Item>, Map<String, Item>> byName = items -> items.stream()
                .collect(toMap(
                        values -> nameOf(view, values),
                        values -> Item.of(view.complete(values.toMap())),
                        (first, _) -> first,
                        LinkedHashMap::new));
        Map<String, Item> has = byName.apply(valuesOf(view));
        Map<String, Item> right = byName.apply(mirrored);
        return Stream.concat(right.keySet().stream(), has.keySet().stream())
                .distinct()
                .flatMap(name -> !(has.get(name) instanceof Item one && right.get(name) instanceof Item other)
                        ? Stream.of(new Stale(
                                view.name(),
                                name,
                                "the item",
                                has.containsKey(name) ? "is there" : "",
                                has.containsKey(name) ? "" : "is there"))
                        : view.attributes().stream()
                                .map(each -> new Stale(
                                        view.name(),
                                        name,
                                        each.name(),
                                        textOf(one.get(each.name())),
                                        textOf(other.get(each.name()))))
                                .filter(each -> !each.has().equals(each.shouldHave())))
                .toList();
    }

    private Optional<List<Item>> mirrorOf(Mapping view) {
        List<String> names = view.attributes().stream().map(Attribute::name).toList();
        return mappings.find(view.entity().viewOf())
                .map(source -> valuesOf(source).stream()
                        .map(values -> view.sampleValues(values.only(names).toMap(), Item.EMPTY))
                        .toList());
    }

    private List<Truth> truthsOf(Mapping mapping, Predicate<Attribute> which) {
        var truths = new ArrayList<Truth>();
        for (Attribute attribute : mapping.attributes().stream().filter(which).toList()) {
            try {
                attribute
                        .copies()
                        .ifPresent(copy ->
                                truths.add(copied(attribute, mappings.link(mapping, copy.owner()), copy.member())));
                attribute
                        .counts()
                        .map(count -> mappings.counted(mapping, count))
                        .ifPresent(link -> truths.add(
                                link.parent().equals(mapping)
                                        ? counted(attribute, link)
                                        : sharded(mapping, attribute, link)));
            } catch (DesignException _) {
                // One that names what is not there has a finding of its own.
            }
        }
        return truths;
    }

    private Truth copied(Attribute attribute, Mappings.Link link, String original) {
        Map<List<Value>, Item> parents = valuesOf(link.parent()).stream()
                .collect(toMap(link::identityOfParent, values -> values, (first, _) -> first));
        return new Truth(attribute, values -> Optional.ofNullable(parents.get(link.identityHeldBy(values))), original);
    }

    private Truth counted(Attribute attribute, Mappings.Link link) {
        Map<List<Value>, Long> counts =
                valuesOf(link.child()).stream().collect(groupingBy(link::identityHeldBy, counting()));
        return new Truth(
                attribute,
                values -> Optional.of(
                        Item.of(attribute.name(), Value.of(counts.getOrDefault(link.identityOfParent(values), 0L)))),
                attribute.name());
    }

    /** Only their sum can be wrong, so the first shard of a parent answers for the others. */
    private Truth sharded(Mapping holder, Attribute attribute, Mappings.Link link) {
        Mappings.Link way = mappings.countersOf(link).stream()
                .filter(counter -> counter.holder().equals(holder))
                .findFirst()
                .orElseThrow()
                .toParent();
        Map<List<Value>, Long> counts =
                valuesOf(link.child()).stream().collect(groupingBy(link::identityHeldBy, counting()));
        Map<List<Value>, List<Item>> shards = valuesOf(holder).stream().collect(groupingBy(way::identityHeldBy));
        return new Truth(
                attribute,
                values -> Optional.ofNullable(shards.get(way.identityHeldBy(values)))
                        .filter(all -> all.getFirst().equals(values))
                        .map(all -> Item.of(
                                attribute.name(),
                                Value.of(counts.getOrDefault(way.identityHeldBy(values), 0L)
                                        - all.stream()
                                                .skip(1)
                                                .mapToLong(other ->
                                                        other.get(attribute.name()) instanceof NumberValue(var number)
                                                                ? number.longValue()
                                                                : 0)
                                                .sum()))),
                attribute.name());
    }

    private List<Item> valuesOf(Mapping mapping) {
        return Nesting.valuesOf(mapping, roots);
    }

    private static List<Item> valuesIn(Sample sandbox, Mapping mapping) {
        var values = new ArrayList<Item>();
        sandbox.forEachItemOf(mapping, item -> values.add(mapping.valuesOf(item)));
        return values;
    }

    private static boolean isKept(Attribute attribute) {
        return attribute
                .counts()
                .or(attribute::copies)
                .filter(duplicate -> duplicate.kept() != Duplicate.Upkeep.FROZEN)
                .isPresent();
    }

    private static String nameOf(Mapping mapping, Item values) {
        return Wording.keyOf(values, new Key(mapping.identity(), List.of()));
    }

    private static String textOf(@Nullable Value value) {
        return value == null ? "" : ValueText.of(AttributeType.toPlain(value));
    }
}
