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
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Derives the deletes of an item's children, with theirs before them. */
final class Cascade {
    private final Mappings mappings;

    /** The entities of which the steps so far delete some items. */
    private final Set<Mapping> gone = new HashSet<>();

    Cascade(Mappings mappings) {
        this.mappings = mappings;
    }

    /** The function gives the term for each of the item's attributes. */
    List<Step> from(Mapping parent, Function<String, Term> values) {
        List<Step> steps = below(List.of(parent), values, "");
        Parent.counting(parent, values, mappings).forEach(this::requireStillThere);
        return steps;
    }

    /** The path ends in the parent, which is one item or each of an earlier result's. */
    private List<Step> below(List<Mapping> path, Function<String, Term> values, String each) {
        var steps = new ArrayList<Step>();
        for (Mappings.Link link : cascadesFrom(path.getLast())) {
            Mapping child = link.child();
            if (path.contains(child)) {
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
            steps.addAll(below(Lists.plus(path, child), row, child.name()));
            steps.add(deleteEach(link, row));
        }
        return steps;
    }

    /** What is counted goes before what counts it. */
    private List<Mappings.Link> cascadesFrom(Mapping parent) {
        Function<Mapping, Stream<Mapping>> countedIn = child -> mappings.parentsOf(child).stream()
                .filter(link -> !Upkeep.countsOf(link, mappings).isEmpty()
                        && !link.parent().equals(parent))
                .map(Mappings.Link::parent);
        return mappings.childrenOf(parent).stream()
                .filter(link -> link.relation().cascades() && !link.embeds())
                .sorted(Comparator.comparingInt(
                        link -> -Mappings.reached(link.child(), countedIn).size()))
                .toList();
    }

    private Step deleteEach(Mappings.Link link, Function<String, Term> row) {
        String child = link.child().name();
        // A parent that is itself being deleted needs no count.
        List<Parent> others = Parent.counting(link.child(), row, mappings).stream()
                .filter(other -> !other.link().equals(link) && !goesToo(other.link(), link))
                .toList();
        gone.add(link.child());
        others.forEach(this::requireStillThere);
        others.stream().filter(other -> other.count(-1, mappings).isPresent()).forEach(Cascade::requireKnownKey);
        Request delete = Request.to(Request.Kind.DELETE, child);
        return others.isEmpty()
                ? RequestGroup.batch(List.of(delete.withEach(child)))
                : RequestGroup.transaction(Stream.concat(
                                        Stream.of(delete.withCondition("exists")),
                                        Coincidences.resolve(Parent.leaving(others, row, mappings)).stream())
                                .toList())
                        .withEach(child);
    }

    /** Whether a child's other parent belongs to the same item, and is deleted with it. */
    private boolean goesToo(Mappings.Link other, Mappings.Link cascade) {
        Map<String, String> held = other.childAttributes();
        return cascadesFrom(cascade.parent()).stream()
                .filter(sibling -> sibling.child().equals(other.parent()))
                .anyMatch(sibling -> sibling.relation().by().stream()
                        .map(held::get)
                        .toList()
                        .equals(cascade.relation().by()));
    }

    /** Lowering the count of a parent that is gone fails, and would leave the delete half done for good. */
    private void requireStillThere(Parent parent) {
        Mappings.Link link = parent.link();
        if (gone.contains(link.parent())
                && !link.relation().cascades()
                && !Upkeep.countsOf(link, mappings).isEmpty()) {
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
