package dev.keyloom.run.sample;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Facet;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table with its entities' items rendered into it. They follow its own items, or those of their facet. */
public final class Rendering {
    private record Rendered(Mapping mapping, List<Item> items) {}

    private final Table declared;
    private final SequencedMap<String, Rendered> entities = new LinkedHashMap<>();
    private final Table table;

    /** By the very object, since two entities may render equal items. */
    private final IdentityHashMap<Item, Instance> instances = new IdentityHashMap<>();

    private Rendering(Table declared, List<Mapping> mappings, @Nullable Rendering previous) {
        this.declared = declared;
        for (Mapping mapping : mappings) {
            Rendered old = previous == null ? null : previous.entities.get(mapping.name());
            List<Item> items = old != null && old.mapping().rendersAs(mapping) ? old.items() : render(mapping, old);
            entities.put(mapping.name(), new Rendered(mapping, items));
            for (int position = 0; position < items.size(); position++) {
                instances.put(items.get(position), new Instance(mapping, position));
            }
        }
        table = mappings.isEmpty() ? declared : merged();
    }

    /** Renders only what differs from an earlier rendering. */
    public static Rendering of(Table table, List<Mapping> mappings, @Nullable Rendering previous) {
        boolean same = previous != null
                && previous.declared.equals(table)
                && previous.entities.size() == mappings.size()
                && Lists.sharedStart(previous.mappings(), mappings, Mapping::rendersAs) == mappings.size();
        return same ? requireNonNull(previous) : new Rendering(table, mappings, previous);
    }

    /** The table with all its items. */
    public Table table() {
        return table;
    }

    public List<Mapping> mappings() {
        return entities.values().stream().map(Rendered::mapping).toList();
    }

    /** One of the very items of {@link #table}, with where it came from. */
    public SampleItem originOf(Item item) {
        return new SampleItem(table.name(), item, instances.get(item));
    }

    public Optional<SampleItem> itemOf(String entity, int position) {
        return Optional.ofNullable(entities.get(entity))
                .filter(rendered -> position < rendered.items().size())
                .map(rendered -> originOf(rendered.items().get(position)));
    }

    /** An edit of a few items leaves the others as they were rendered. */
    private static List<Item> render(Mapping mapping, @Nullable Rendered old) {
        List<Item> values = mapping.entity().items();
        List<Item> oldValues = old != null && old.mapping().hasShapeOf(mapping)
                ? old.mapping().entity().items()
                : List.of();
        return IntStream.range(0, values.size())
                .mapToObj(i -> i < oldValues.size()
                                && Arrays.equals(
                                        oldValues.get(i).stored(), values.get(i).stored())
                        ? requireNonNull(old).items().get(i)
                        : mapping.render(values.get(i)))
                .toList();
    }

    private Table merged() {
        var own = new ArrayList<>(declared.items());
        List<List<Item>> ofFacets = declared.facets().stream()
                .<List<Item>>map(facet -> new ArrayList<>(facet.items()))
                .toList();
        List<String> facetNames = declared.facets().stream().map(Facet::name).toList();
        for (Rendered rendered : entities.values()) {
            String facet = rendered.mapping().entity().facet();
            (facet.isEmpty() || !facetNames.contains(facet) ? own : ofFacets.get(facetNames.indexOf(facet)))
                    .addAll(rendered.items());
        }
        return declared.withItems(
                own,
                IntStream.range(0, ofFacets.size())
                        .mapToObj(i -> declared.facets().get(i).withItems(ofFacets.get(i)))
                        .toList());
    }
}
