package dev.keyloom.generate;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mappings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which parents each item of an entity has, worked out from its number alone, so that nothing has to be remembered. */
final class Lineage {

    private final Makeup makeup;
    private final Census census;
    private final long count;
    private final Map<Mappings.Link, Spread> spreads = new HashMap<>();
    private final @Nullable Spread ofLead;

    Lineage(Makeup makeup, Census census, Mappings mappings) {
        this.makeup = makeup;
        this.census = census;
        this.count = census.of(makeup.mapping());
        for (Mappings.Link link : makeup.links()) {
            spreads.put(
                    link,
                    Spread.of(Fanout.of(
                            link,
                            (double) childrenAlong(link),
                            (double) census.of(link.parent()),
                            new Room(makeup, census).in(link),
                            mappings)));
        }
        ofLead = makeup.lead().filter(makeup::names).map(spreads::get).orElse(null);
    }

    /** An item's place among those that it has to differ from. */
    long ordinalOf(long item) {
        return ofLead == null ? item : item - ofLead.startOf(ofLead.parentOf(item));
    }

    /** The most items that have to differ from one another. */
    long mostSiblings() {
        return ofLead == null || count == 0 ? count : ofLead.sizeOf(0);
    }

    /** Which of its values one of the naming attributes has, where they all have few. */
    LongUnaryOperator digitOf(Attribute naming) {
        long below = sizeOf(makeup.ownNaming().subList(0, makeup.ownNaming().indexOf(naming)));
        long size = (long) Census.valuesOf(naming);
        return item -> ordinalOf(item) / below % size;
    }

    Parentage parentsBy(Mappings.Link link) {
        Spread spread = spreadOf(link);
        if (makeup.lead().equals(Optional.of(link))) {
            return Parentage.ofAll(spread::parentOf);
        }
        if (makeup.namingParents().contains(link)) {
            return Parentage.ofAll(namingParentsBy(link));
        }
        Scatter scatter = Scatter.of(count, new Draws(makeup).ofParent(link));
        long children = childrenAlong(link);
        return new Parentage(
                item -> children == 0 ? 0 : spread.parentOf(scatter.placeOf(item) % children),
                item -> scatter.placeOf(item) < children);
    }

    /** No two children of one lead get the same. */
    private LongUnaryOperator namingParentsBy(Mappings.Link link) {
        List<Mappings.Link> naming = makeup.namingParents();
        long own = sizeOf(makeup.ownNaming());
        long below = naming.subList(0, naming.indexOf(link)).stream()
                .mapToLong(other -> makeup.choicesOf(other, census))
                .reduce(1, (one, other) -> Math.min(Census.MOST_ITEMS, one * other));
        long choices = makeup.choicesOf(link, census);
        boolean avoidsLead = makeup.isLeadsKind(link);
        return item -> {
            long ordinal = ordinalOf(item);
            long chosen = (item - ordinal + ordinal / own) / below % choices;
            return avoidsLead && chosen >= requireNonNull(ofLead).parentOf(item) ? chosen + 1 : chosen;
        };
    }

    /** Nothing for a relation whose children have to be counted one by one. */
    Optional<Spread> evenlyBy(Mappings.Link link) {
        return Optional.ofNullable(spreads.get(link))
                .filter(_ -> !makeup.namingParents().contains(link));
    }

    Spread spreadOf(Mappings.Link link) {
        return requireNonNull(spreads.get(link));
    }

    private long childrenAlong(Mappings.Link link) {
        return census.of(link.parent()) == 0 ? 0 : (long) Math.ceil(count * makeup.presenceOf(link));
    }

    private static long sizeOf(List<Attribute> attributes) {
        return (long) Math.min(
                Census.MOST_ITEMS,
                attributes.stream().mapToDouble(Census::valuesOf).reduce(1, (one, other) -> one * other));
    }
}
