package dev.keyloom.run.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Derives the upkeep of copied attributes: a child takes them from its parent, and a parent that changes rewrites them.
 *
 * @param steps the plan so far, to which it adds the reads that this takes
 */
record Copies(Mappings mappings, List<Step> steps, List<String> notes) {
    /** What a new child does to its parent. Its copies are read first and added to its values. */
    List<ParentAction> join(Parent parent, Map<String, Term> values) {
        Mappings.Link link = parent.link();
        String result = link.relation().name();
        Map<String, String> copies = Upkeep.copiesOf(link, Duplicate.Upkeep.values());
        copies.keySet()
                .removeIf(copy -> values.containsKey(copy)
                        || new Term.Parameter(copy).equals(parent.key().get(copies.get(copy))));
        copies.forEach((copy, original) ->
                values.put(copy, parent.key().getOrDefault(original, new Term.Earlier(result, original))));
        copies.values().removeIf(parent.key()::containsKey);
        // A check in the transaction would cost the parent as much as the update that its counter is there to spare it.
        boolean onlyReads =
                link.relation().checked() && !parent.counters(1, mappings).isEmpty();
        if (onlyReads) {
            notes.add("The %s is checked by a plain read, so it could be deleted in between."
                    .formatted(link.parent().name()));
        }
        if (!copies.isEmpty() || onlyReads) {
            steps.add(parent.request(Request.Kind.GET)
                    .withConsistent(!copies.isEmpty())
                    .withAs(result));
        }
        copies.keySet()
                .retainAll(Upkeep.copiesOf(link, Duplicate.Upkeep.TRANSACTION).keySet());
        Expression unchanged = Expression.allOf(copies.values().stream()
                .map(original -> Upkeep.stillIs(link.parent(), original, result))
                .toList());
        Expression condition = new Expression.ItemExists().and(unchanged).and(parent.hasRoom(mappings));
        boolean checks = (link.relation().checked() && !onlyReads) || !copies.isEmpty();
        Optional<Request> onParent = parent.count(1, mappings)
                .or(() -> Optional.of(parent.request(Request.Kind.CHECK)).filter(_ -> checks))
                .map(request -> request.withCondition(condition.text()));
        return Stream.concat(
                        onParent.stream(), (onlyReads ? parent.asRead(result) : parent).counters(1, mappings).stream())
                .map(request -> new ParentAction(link, request))
                .toList();
    }

    /** Reads the children that copy something that changes, and gives their updates. */
    List<Request> refresh(Mapping parent, Assignments changes, Function<String, Term> values) {
        Map<Mapping, List<Mappings.Link>> byChild = mappings.childrenOf(parent).stream()
                .filter(link -> !changed(link, changes).isEmpty())
                .collect(groupingBy(Mappings.Link::child, LinkedHashMap::new, toList()));
        return byChild.values().stream()
                .flatMap(links -> refresh(links, changes, values).stream())
                .toList();
    }

    /** Says which copies some upkeep leaves behind. To follow them too could take writes without end. */
    void noteStale(List<Request> upkeep) {
        for (Request request : upkeep) {
            for (Mappings.Link link :
                    mappings.childrenOf(mappings.require(request.entities().getFirst()))) {
                changed(link, request.changes())
                        .forEach((copy, original) ->
                                notes.add("%s.%s goes stale: it copies %s.%s, which only the upkeep changes."
                                        .formatted(
                                                link.child().name(),
                                                copy,
                                                link.parent().name(),
                                                original)));
            }
        }
    }

    /** One child may have the parent by several relations, and yet a transaction can write it only once. */
    private List<Request> refresh(List<Mappings.Link> links, Assignments changes, Function<String, Term> values) {
        Mapping child = links.getFirst().child();
        if (links.size() > Coincidences.MAX_RELATIONS) {
            throw new DesignException("%s copies from one parent along more than %d relations. Write the steps"
                    .formatted(child.name(), Coincidences.MAX_RELATIONS));
        }
        notes.add("Each copy is rewritten in the transaction, which holds at most 100 items.");
        List<String> needed = Stream.concat(
                        child.keyInputs().stream(), links.stream().flatMap(link -> link.relation().by().stream()))
                .toList();
        var updates = new ArrayList<Request>();
        for (int first = 0; first < links.size(); first++) {
            Mappings.Link link = links.get(first);
            String result = child.name()
                    + (links.size() == 1 ? "" : "." + link.relation().name());
            steps.addAll(ReadPlanner.named(ReadPlanner.children(link, values, needed, mappings), result));
            for (List<Mappings.Link> held :
                    Coincidences.subsetsFrom(link, links.subList(first + 1, links.size()), (_, _) -> true)) {
                Expression exactlyThose = Expression.allOf(links.stream()
                        .filter(other -> !other.equals(link))
                        .map(other -> held.contains(other)
                                ? holds(other, result, values)
                                : new Expression.Not(holds(other, result, values)))
                        .toList());
                updates.add(Request.to(Request.Kind.UPDATE, child.name())
                        .withEach(result)
                        .withWhen(exactlyThose.text())
                        .withCondition("exists")
                        .withChanges(inChild(held, changes)));
            }
        }
        return updates;
    }

    /** That the child which a repetition is at has the parent by a relation. */
    private static Expression holds(Mappings.Link link, String result, Function<String, Term> parent) {
        return Expression.allOf(link.childAttributes().entrySet().stream()
                .map(pair -> Expression.equal(new Term.Earlier(result, pair.getValue()), parent.apply(pair.getKey())))
                .toList());
    }

    /** A parent's changes as they apply to the copies along some relations. */
    private static Assignments inChild(List<Mappings.Link> links, Assignments changes) {
        var copies = new LinkedHashMap<String, String>();
        links.forEach(link -> copies.putAll(changed(link, changes)));
        UnaryOperator<Bindings> ofCopies = bindings -> {
            var terms = new LinkedHashMap<String, Term>();
            copies.forEach((copy, original) -> Optional.ofNullable(
                            bindings.terms().get(original))
                    .ifPresent(term -> terms.put(copy, inCopy(term, original, copy))));
            return Bindings.of(terms);
        };
        List<String> removed = copies.keySet().stream()
                .filter(copy -> changes.remove().contains(copies.get(copy)))
                .toList();
        return new Assignments(ofCopies.apply(changes.set()), ofCopies.apply(changes.add()), removed);
    }

    /** A child has only the copy, and so cannot work out a value from the parent's other attributes. */
    private static Term inCopy(Term term, String original, String copy) {
        if (term.leaves()
                .anyMatch(
                        leaf -> leaf instanceof Term.Own own && !own.attribute().equals(original))) {
            throw new DesignException(
                    "%s is copied to %s, so its new value must be given, not taken from another attribute"
                            .formatted(original, copy));
        }
        return term.map(leaf -> leaf.renamed(original, copy));
    }

    /** The original of each copy that is kept in the transaction, and that some changes of the parent touch. */
    private static Map<String, String> changed(Mappings.Link link, Assignments changes) {
        Map<String, String> copies = Upkeep.copiesOf(link, Duplicate.Upkeep.TRANSACTION);
        copies.values().retainAll(changes.attributes());
        return copies;
    }
}
