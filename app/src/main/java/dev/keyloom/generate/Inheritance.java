package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The attributes in which a child agrees with its parent along one relation.
 *
 * @param given those that get their values from the parent. No attribute gets them along two relations
 * @param shared those that get their values from elsewhere, so that the parent is chosen to agree
 */
record Inheritance(Mappings.Link link, List<String> given, List<String> shared) {
    /** For each relation that fits its parent, in the order in which the parents are chosen. */
    static List<Inheritance> allOf(
            Mapping mapping, Mappings mappings, List<String> naming, Predicate<Mappings.Link> isOptional) {
        List<Mappings.Link> links = mappings.parentsOf(mapping);
        List<Mappings.Link> inOrder = links.stream()
                .filter(Inheritance::fits)
                .sorted(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                        .thenComparing(link -> link.parent().equals(link.child()))
                        .thenComparing(isOptional::test)
                        .thenComparingInt(link -> -heldBy(link).size())
                        .thenComparing(link -> links.stream().anyMatch(one -> isNarrower(one, link, mappings))))
                .toList();
        var taken = new HashSet<String>();
        var all = new ArrayList<Inheritance>();
        for (Mappings.Link link : inOrder) {
            List<String> held = heldBy(link);
            List<String> given = held.stream()
                    .filter(name -> !taken.contains(name) && canGive(link, name, naming, mappings))
                    .toList();
            taken.addAll(given);
            all.add(new Inheritance(
                    link,
                    given,
                    held.stream().filter(name -> !given.contains(name)).toList()));
        }
        return List.copyOf(all);
    }

    /** Whether its parent is chosen without regard to any other. */
    boolean isFree() {
        return !link.parent().equals(link.child()) && shared.isEmpty();
    }

    /** The parent's attribute whose value one of the child's holds. */
    String originalOf(String name) {
        int position = link.relation().by().indexOf(name);
        return position < 0 ? name : link.parent().identity().get(position);
    }

    /** The child's attributes in which it agrees with its parent. A shard is each item's own. */
    private static List<String> heldBy(Mappings.Link link) {
        Stream<String> placing = link.placedAlike().stream()
                .filter(name -> !link.embeds()
                        && link.child()
                                .attribute(name)
                                .filter(own -> !own.isComputed() && own.type() != AttributeType.SHARD)
                                .isPresent());
        return Stream.concat(link.relation().by().stream(), placing).distinct().toList();
    }

    private static boolean fits(Mappings.Link link) {
        List<String> by = link.relation().by();
        return !by.isEmpty()
                && by.size() == link.parent().identity().size()
                && by.stream().allMatch(name -> link.child().attribute(name).isPresent());
    }

    /** Whether the one leads to only some of the link's parents, as one to the users who have a wallet does. */
    private static boolean isNarrower(Mappings.Link one, Mappings.Link link, Mappings mappings) {
        return one.relation().by().equals(link.relation().by())
                && !one.parent().equals(link.parent())
                && Census.followsParent(one.parent(), mappings).isEmpty()
                && mappings.parentsOf(one.parent()).stream()
                        .anyMatch(onwards -> onwards.parent().equals(link.parent())
                                && onwards.relation().by().equals(one.parent().identity()));
    }

    private static boolean canGive(Mappings.Link link, String name, List<String> naming, Mappings mappings) {
        return link.embeds()
                || (!isCopiedFromAnother(link.child(), name)
                        && (!naming.contains(name) || canName(link, naming, mappings)));
    }

    private static boolean isCopiedFromAnother(Mapping mapping, String name) {
        return mapping.attribute(name)
                .flatMap(Attribute::copies)
                .flatMap(copy -> mapping.entity().wayTo(copy.owner()))
                .filter(way -> !way.by().contains(name) && !way.to().equals(mapping.name()))
                .isPresent();
    }

    /**
     * No name may go round in a circle, as it would from a team to its leader and back. Of a circle, the relations that
     * lie wholly in an identity are the last to give way. Any other gives only a part of a parent's identity, which many
     * parents have, so the child needs an attribute of its own to tell it apart.
     */
    private static boolean canName(Mappings.Link link, List<String> naming, Mappings mappings) {
        boolean isWhole = naming.containsAll(link.relation().by());
        Set<Mapping> sources = Mappings.reached(
                link.parent(),
                each -> mappings.parentsOf(each).stream()
                        .filter(onwards -> isWhole
                                ? each.identity().containsAll(onwards.relation().by())
                                : !Collections.disjoint(
                                        each.identity(), onwards.relation().by()))
                        .map(Mappings.Link::parent));
        return !sources.contains(link.child()) && (isWhole || hasOwnName(link.child(), naming));
    }

    private static boolean hasOwnName(Mapping mapping, List<String> naming) {
        return naming.stream()
                .filter(name -> mapping.entity().allRelations().stream()
                        .noneMatch(relation -> relation.by().contains(name)))
                .anyMatch(name -> Double.isInfinite(Census.valuesOf(mapping.require(name))));
    }
}
