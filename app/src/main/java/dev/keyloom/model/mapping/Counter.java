package dev.keyloom.model.mapping;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import java.util.List;
import java.util.Optional;

/**
 * A count that is kept apart from the parent whose children it counts, in one item or in shards.
 *
 * @param toParent from the entity that holds it
 */
public record Counter(Mappings.Link counted, Mappings.Link toParent, Attribute count) {
    public Mapping holder() {
        return toParent.child();
    }

    /** The attribute by which an entity's items are the shards of one thing, if they are. */
    public static Optional<Attribute> shardOf(Mapping mapping) {
        return mapping.attributes().stream()
                .filter(each -> each.type() == AttributeType.SHARD
                        && each.shards().isRandom()
                        && mapping.identity().contains(each.name()))
                .findFirst();
    }

    /** The numbers of an entity that has nothing else beside its key, and so can be split and added up again. */
    public static List<Attribute> amountsOf(Mapping mapping) {
        List<Attribute> own = mapping.attributes().stream()
                .filter(each -> !each.isComputed()
                        && each.type() != AttributeType.SHARD
                        && !mapping.identity().contains(each.name())
                        && !mapping.keyInputs().contains(each.name()))
                .toList();
        return own.stream()
                        .allMatch(each -> each.type() == AttributeType.NUMBER
                                && !each.is(Attribute.Trait.VERSION)
                                && each.copies().isEmpty()
                                && each.references().isEmpty())
                ? own
                : List.of();
    }
}
