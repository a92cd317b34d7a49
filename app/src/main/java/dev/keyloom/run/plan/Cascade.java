package dev.keyloom.run.plan;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives the deletes of an item's children, with theirs before them. */
final class Cascade {
    /** An item that is being deleted, with the attributes in which one of its descendants holds its identity, if it does. */
    private record Owner(Mapping mapping, List<@Nullable String> heldAs) {
        Owner seenFromChildBy(Mappings.Link link) {
            Map<String, String> held = link.agreeing();
            return new Owner(
                    mapping, heldAs.stream().<@Nullable String>map(held::get).toList());
        }

        /** Whether a parent, by some of its own attributes, names just this item. */
        boolean isNamedBy(List<String> attributes, Mappings.Link toParent) {
            List<@Nullable String> inChild = attributes.stream()
                    .<@Nullable String>map(toParent.agreeing()::get)
                    .toList();
            return inChild.equals(heldAs) && inChild.stream().allMatch(Objects::nonNull);
        }
    }

    private final Mappings mappings;

    /** The entities of which the steps so far delete some items. */
    private final Set<Mapping> gone = new HashSet<>();

    Cascade(Mappings mappings) {
        this.mappings = mappings;
    }

    /** The function gives the term for each of the item's attributes. */
    List<Step> from(Mapping parent, Function<String, Term> values) {
        List<Step> steps = below(List.of(ownerOf(parent)), values, "");
        Parent.counting(parent, values, mappings).forEach(this::requireStillThere);
        return steps;
    }

    /** The path ends in the parent, which is one item or each of an earlier result's. */
    private List<Step> below(List<Owner> path, Function<String, Term> values, String each) {
        var steps = new ArrayList<Step>();
        for (Mappings.Link link : inOrder(cascadesFrom(path.getLast().mapping()))) {
            Mapping child = link.child();
            if (path.stream().map(Owner::mapping).anyMatch(child::equals)) {
                throw new DesignException("Deleting a %s would cascade to %s again, to no fixed depth"
                        .formatted(link.parent().name(), child.name()));
            }
            List<Step> read = ReadPlanner.children(
                    link,
                    values,
                    child.attributes().stream().map(Attribute::name).toList(),
                    mappings);
            steps.addAll(Lists.replacing(read, 0, read.getFirst().withEachRequest(request -> request.withEach(each))));
            Function<String, Term> row = name -> new Term.Earlier(child.name(), name);
            List<Owner> owners =
                    path.stream().map(owner -> owner.seenFromChildBy(link)).toList();
            steps.addAll(below(Lists.plus(owners, ownerOf(child)), row, child.name()));
            steps.add(deleteEach(link, row, owners));
        }
        return steps;
    }

    private static Owner ownerOf(Mapping mapping) {
        return new Owner(mapping, new ArrayList<>(mapping.identity()));
    }

    private List<Mappings.Link> cascadesFrom(Mapping parent) {
        return mappings.childrenOf(parent).stream()
                .filter(link -> link.relation().cascades() && !link.embeds())
                .toList();
    }

    /** What is counted goes before what counts it, as far as any order allows that. */
    private List<Mappings.Link> inOrder(List<Mappings.Link> cascades) {
        var waiting = new ArrayList<>(cascades);
        var ordered = new ArrayList<Mappings.Link>();
        while (!waiting.isEmpty()) {
            ordered.add(waiting.stream()
                    .filter(link ->
                            waiting.stream().noneMatch(other -> !other.equals(link) && isCountedIn(other, link)))
                    .findFirst()
                    .orElse(waiting.getFirst()));
            waiting.remove(ordered.getLast());
        }
        return ordered;
    }

    /** Whether anything that the one cascade deletes is counted in something that the other does. */
    private boolean isCountedIn(Mappings.Link one, Mappings.Link other) {
        Set<Mapping> counting = deletedBy(other);
        return deletedBy(one).stream()
                .flatMap(child -> mappings.parentsOf(child).stream())
                .anyMatch(link -> counting.contains(link.parent()) && needsItsParent(link));
    }

    private Set<Mapping> deletedBy(Mappings.Link cascade) {
        return Mappings.reached(
                cascade.child(), each -> cascadesFrom(each).stream().map(Mappings.Link::child));
    }

    /** Whether a child can outlive the parent in which its own delete lowers a count. */
    private boolean needsItsParent(Mappings.Link link) {
        return !link.relation().cascades() && !Upkeep.countsOf(link, mappings).isEmpty();
    }

    private Step deleteEach(Mappings.Link link, Function<String, Term> row, List<Owner> owners) {
        String child = link.child().name();
        // A parent that is itself being deleted needs no count.
        List<Parent> others = Parent.counting(link.child(), row, mappings).stream()
                .filter(other ->
                        !other.link().equals(link) && owners.stream().noneMatch(owner -> goesWith(owner, other.link())))
                .toList();
        gone.add(link.child());
        others.forEach(this::requireStillThere);
        others.stream().filter(other -> other.count(-1, mappings).isPresent()).forEach(Cascade::requireKnownKey);
        Request delete = Request.to(Request.Kind.DELETE, child);
        return others.isEmpty()
                ? RequestGroup.batch(List.of(delete.withEach(child)))
                : RequestGroup.transaction(Stream.concat(
                                        Stream.of(delete.withCondition("exists")),
                                        Coincidences.ALL.resolve(Parent.leaving(others, row, mappings)).stream())
                                .toList())
                        .withEach(child);
    }

    /** Whether a child's parent is the owner, or belongs to it and is deleted with it. */
    private boolean goesWith(Owner owner, Mappings.Link toParent) {
        Mapping parent = toParent.parent();
        return (parent.equals(owner.mapping()) && owner.isNamedBy(parent.identity(), toParent))
                || cascadesFrom(owner.mapping()).stream()
                        .anyMatch(cascade -> cascade.child().equals(parent)
                                && owner.isNamedBy(cascade.relation().by(), toParent));
    }

    /** Lowering the count of a parent that is gone fails, and would leave the delete half done for good. */
    private void requireStillThere(Parent parent) {
        Mappings.Link link = parent.link();
        if (gone.contains(link.parent()) && needsItsParent(link)) {
            throw new DesignException(
                    "The cascade can delete %s before %s that it counts. Keep that count by the feed, or write the steps"
                            .formatted(
                                    Wording.one(link.parent().name()),
                                    Wording.one(link.child().name())));
        }
    }

    /** Each child may have another parent, so no parameter can stand in for a part of the key. */
    private static void requireKnownKey(Parent parent) {
        parent.key().forEach((name, term) -> {
            if (term instanceof Term.Parameter) {
                throw new DesignException(
                        "Each %s that goes lowers a count in its %s, whose key needs %s. Copy that into %1$s"
                                .formatted(
                                        parent.link().child().name(),
                                        parent.link().parent().name(),
                                        name));
            }
        });
    }
}
