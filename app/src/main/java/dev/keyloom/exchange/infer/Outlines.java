package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Pairs each kind with what the file says about it. */
final class Outlines {
    private final Table table;
    private final List<Outline> outlines;

    Outlines(Table table, Hints hints) {
        this.table = table;
        this.outlines = hints.outlines();
    }

    List<Kind> describe(List<Kind> kinds) {
        return kinds.stream()
                .map(kind -> outlineOf(kind, kinds).map(kind::describedBy).orElse(kind))
                .toList();
    }

    /** The entities of the outlines that describe none of the kinds. */
    List<Entity> withoutItems(List<Kind> kinds) {
        return outlines.stream()
                .filter(outline ->
                        kinds.stream().noneMatch(kind -> kind.outline().equals(Optional.of(outline))))
                .filter(outline -> outline.origin() == Outline.Origin.SCHEMA || isEmptyFacet(outline))
                .flatMap(outline -> outline.withoutItems(table).stream())
                .toList();
    }

    private Optional<Outline> outlineOf(Kind kind, List<Kind> all) {
        List<Outline> open = outlines.stream()
                .filter(outline -> outline.origin() == Outline.Origin.SCHEMA
                        || (kind.facet().isEmpty()
                                ? isEmptyFacet(outline)
                                : outline.name().equals(kind.facet())))
                .toList();
        // A facet's aliases fit only one of the kinds in it, and there is no telling which.
        boolean fillsFacet = !kind.facet().isEmpty()
                && all.stream()
                                .filter(other -> other.facet().equals(kind.facet()))
                                .count()
                        == 1;
        return Stream.<Predicate<Outline>>of(
                        outline -> kind.type()
                                .filter(type -> outline.isCalled(type.value()))
                                .isPresent(),
                        outline -> kind.type().isEmpty()
                                && spellsKeysOf(outline, kind.items().getFirst()),
                        outline -> fillsFacet && outline.name().equals(kind.facet()),
                        outline -> kind.facet().isEmpty()
                                && outline.origin() == Outline.Origin.FACET
                                && listsAttributesOf(outline, kind))
                .flatMap(test -> open.stream().filter(test))
                .findFirst();
    }

    /** A template without a label would fit any key. */
    private boolean spellsKeysOf(Outline outline, Item item) {
        List<String> keys = table.key().names();
        return keys.stream().allMatch(key -> outline.read(item, key).isPresent())
                && outline.keys().get(keys.getLast()) instanceof KeyTemplate last
                && !Words.of(last.prefix()).isEmpty();
    }

    private boolean listsAttributesOf(Outline outline, Kind kind) {
        var listed = new HashSet<String>();
        outline.attributes().forEach(attribute -> listed.add(attribute.name()));
        var used = new HashSet<String>();
        kind.items().forEach(item -> used.addAll(item.names()));
        listed.removeAll(table.keyNames());
        used.removeAll(table.keyNames());
        return Likeness.CLOSE.holds(listed, used);
    }

    private boolean isEmptyFacet(Outline outline) {
        return table.facets().stream()
                .noneMatch(facet ->
                        facet.name().equals(outline.name()) && !facet.items().isEmpty());
    }
}
