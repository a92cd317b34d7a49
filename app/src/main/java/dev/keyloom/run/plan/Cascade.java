package dev.keyloom.run.plan;

import dev.keyloom.model.Lists;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Derives the deletes of an item's children, with theirs before them. */
record Cascade(Mappings mappings) {
    /** The function gives the term for each of the item's attributes. */
    List<Step> from(Mapping parent, Function<String, Term> values) {
        return below(List.of(parent), values, "");
    }

    /** The path ends in the parent, which is one item or each of an earlier result's. */
    private List<Step> below(List<Mapping> path, Function<String, Term> values, String each) {
        var steps = new ArrayList<Step>();
        for (Mappings.Link link : mappings.childrenOf(path.getLast())) {
            if (!link.relation().cascades() || link.embeds()) {
                continue;
            }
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

    private Step deleteEach(Mappings.Link link, Function<String, Term> row) {
        String child = link.child().name();
        // A parent that is itself being deleted needs no count.
        List<Parent> others = Parent.counting(link.child(), row, mappings).stream()
                .filter(other -> !other.link().equals(link))
                .toList();
        others.stream().filter(other -> other.count(-1, mappings).isPresent()).forEach(Cascade::requireKnownKey);
        Request delete = Request.to(Request.Kind.DELETE, child);
        return others.isEmpty()
                ? RequestGroup.batch(List.of(delete.withEach(child)))
                : RequestGroup.transaction(Stream.concat(
                                        Stream.of(delete.withCondition("exists")),
                                        Coincidences.resolve(Parent.leaving(others, mappings)).stream())
                                .toList())
                        .withEach(child);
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
