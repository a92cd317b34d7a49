package dev.keyloom.run.plan;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.Lists;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Derives the steps of a write: the write itself under its condition, and in one transaction with it the upkeep of counts and copies. */
final class WritePlanner {
    private static final String BEFORE = "before";

    private final Mappings mappings;
    private final List<String> notes;
    private final List<Step> steps = new ArrayList<>();
    private final List<Expression> requires = new ArrayList<>();

    WritePlanner(Mappings mappings, List<String> notes) {
        this.mappings = mappings;
        this.notes = notes;
    }

    Derivation plan(Intent intent, Mapping mapping) {
        Expression where = ExpressionReader.condition(intent.where());
        switch (intent.kind()) {
            case CREATE -> create(mapping, intent.changes().set().terms(), "absent");
            case UPDATE -> update(mapping, where, intent.changes(), new Expression.ItemExists());
            case UPSERT -> upsert(mapping, where, intent.changes());
            case DELETE -> delete(mapping, where);
            case READ -> throw new IllegalArgumentException("A read is no write");
        }
        // What only a read can tell is left to the service, which refuses two actions on one item.
        return new Derivation(
                steps,
                Expression.allOf(requires).only(need -> need.leaves().noneMatch(Term.Earlier.class::isInstance)),
                notes.stream().distinct().toList());
    }

    private void create(Mapping mapping, Map<String, Term> given, String condition) {
        Function<String, Term> own = name -> given.getOrDefault(name, new Term.Parameter(name));
        List<Parent> parents =
                parentsToKeep(mapping).map(link -> Parent.of(link, own)).toList();
        var values = new LinkedHashMap<>(given);
        var upkeep = new ArrayList<Request>();
        parents.forEach(parent -> join(parent, values).ifPresent(upkeep::add));
        requireApart(mapping, own, parents);
        steps.add(atomically(
                Request.to(Request.Kind.PUT, mapping.name())
                        .withGiven(Bindings.of(values))
                        .withCondition(condition),
                upkeep));
    }

    private void upsert(Mapping mapping, Expression where, Assignments changes) {
        boolean replaces = changes.equals(Assignments.NONE);
        Stream<Attribute> own = mapping.attributes().stream()
                .filter(attribute -> replaces && attribute.counts().isPresent());
        Stream<Attribute> ofParents =
                mappings.parentsOf(mapping).stream().flatMap(link -> Upkeep.countsOf(link, mappings).stream());
        Stream.concat(own, ofParents).findFirst().ifPresent(count -> {
            throw new DesignException("An upsert cannot tell whether it makes a new item, and so cannot keep "
                    + count.name() + ". List a create and an update");
        });
        if (replaces) {
            create(mapping, where.equalities(), "");
        } else {
            update(mapping, where, changes, Expression.always());
        }
    }

    private void update(Mapping mapping, Expression where, Assignments asked, Expression exists) {
        Assignments changes = asked.equals(Assignments.NONE) ? everythingEditable(mapping) : asked;
        changes.attributes().stream()
                .filter(mapping.keyInputs()::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new DesignException(
                            name
                                    + " is part of the table's key, which no update can change. That takes a delete and a create");
                });
        Map<String, Term> values = changes.set().terms();
        Function<String, Term> old = name -> termBefore(mapping, where, name);
        Function<String, Term> now = name -> values.containsKey(name) ? values.get(name) : old.apply(name);
        var upkeep = new ArrayList<Request>();
        for (Mappings.Link link : parentsToKeep(mapping)
                .filter(link -> !Collections.disjoint(link.relation().by(), changes.attributes()))
                .toList()) {
            if (Collections.disjoint(link.relation().by(), changes.remove())) {
                Expression moves = Upkeep.countsOf(link, mappings).isEmpty()
                        ? Expression.always()
                        : Expression.anyOf(link.relation().by().stream()
                                .map(name -> Expression.differ(old.apply(name), now.apply(name)))
                                .toList());
                Parent.of(link, old).onlyIf(moves).count(-1, mappings).ifPresent(upkeep::add);
                join(Parent.of(link, now), values)
                        .map(request -> request.withWhen(ExpressionReader.condition(request.when())
                                .and(moves)
                                .text()))
                        .ifPresent(upkeep::add);
            } else {
                Parent.of(link, old).count(-1, mappings).ifPresent(upkeep::add);
            }
        }
        mappings.childrenOf(mapping)
                .forEach(link -> refreshCopies(link, changes, old).ifPresent(upkeep::add));
        var amounts = changes.add().terms();
        Expression condition = exists.and(readBefore(mapping, where, upkeep));
        for (Attribute version : mapping.attributes()) {
            if (version.is(Attribute.Trait.VERSION) && !changes.attributes().contains(version.name())) {
                amounts.put(version.name(), new Term.Literal(Value.of(1)));
                condition = exists.isAlways()
                        ? condition
                        : condition.and(Expression.equal(Term.own(version.name()), new Term.Parameter(version.name())));
            }
        }
        steps.add(atomically(
                Request.to(Request.Kind.UPDATE, mapping.name())
                        .withWhere(where.text())
                        .withChanges(changes.withSet(Bindings.of(values)).withAdd(Bindings.of(amounts)))
                        .withCondition(condition.text()),
                upkeep));
    }

    private void delete(Mapping mapping, Expression where) {
        Function<String, Term> own = name -> termBefore(mapping, where, name);
        List<Parent> parents = countingParents(mapping, own);
        List<Request> upkeep = parents.stream()
                .flatMap(parent -> parent.count(-1, mappings).stream())
                .toList();
        Request delete = Request.to(Request.Kind.DELETE, mapping.name()).withWhere(where.text());
        if (mappings.childrenOf(mapping).stream()
                .anyMatch(link -> link.relation().cascades())) {
            // Nothing is lost if the delete itself is going to be refused.
            steps.add(RequestGroup.transaction(
                    List.of(delete.into(Request.Kind.CHECK).withCondition("exists"))));
            notes.add(
                    "The children are deleted first, one by one, since there may be more than a transaction can hold.");
            cascade(mapping, own, "", List.of(mapping));
        }
        requireApart(mapping, own, parents);
        Expression condition = new Expression.ItemExists().and(readBefore(mapping, where, upkeep));
        steps.add(atomically(delete.withCondition(condition.text()), upkeep));
    }

    /** Deletes the children of one item, or of each of an earlier result's, with theirs before them. */
    private void cascade(Mapping parent, Function<String, Term> values, String each, List<Mapping> path) {
        for (Mappings.Link link : mappings.childrenOf(parent)) {
            if (!link.relation().cascades()) {
                continue;
            }
            Mapping child = link.child();
            if (path.contains(child)) {
                throw new DesignException("Deleting a %s would cascade to %s again, to no fixed depth"
                        .formatted(parent.name(), child.name()));
            }
            List<Step> read = readChildren(
                    link,
                    values,
                    child.attributes().stream().map(Attribute::name).toList());
            steps.addAll(Lists.replacing(read, 0, read.getFirst().withEachRequest(request -> request.withEach(each))));
            Function<String, Term> row = name -> new Term.Earlier(child.name(), name);
            cascade(child, row, child.name(), Lists.plus(path, child));
            // A parent that is itself being deleted needs no count.
            List<Request> upkeep = countingParents(child, row).stream()
                    .filter(other -> !other.link().equals(link))
                    .flatMap(other -> other.count(-1, mappings).stream())
                    .toList();
            Request delete = Request.to(Request.Kind.DELETE, child.name());
            steps.add(
                    upkeep.isEmpty()
                            ? RequestGroup.batch(List.of(delete.withEach(child.name())))
                            : RequestGroup.transaction(
                                            Stream.concat(Stream.of(delete.withCondition("exists")), upkeep.stream())
                                                    .toList())
                                    .withEach(child.name()));
        }
    }

    /** What a new child does to its parent. Its copies are read first and added to its values. */
    private Optional<Request> join(Parent parent, Map<String, Term> values) {
        Mappings.Link link = parent.link();
        String result = link.relation().name();
        Map<String, String> copies = Upkeep.copiesOf(link, Duplicate.Upkeep.values());
        copies.keySet()
                .removeIf(copy -> values.containsKey(copy)
                        || new Term.Parameter(copy).equals(parent.key().get(copies.get(copy))));
        copies.forEach((copy, original) ->
                values.put(copy, parent.key().getOrDefault(original, new Term.Earlier(result, original))));
        copies.values().removeIf(parent.key()::containsKey);
        if (!copies.isEmpty()) {
            steps.add(parent.request(Request.Kind.GET).withConsistent(true).withAs(result));
        }
        copies.keySet()
                .retainAll(Upkeep.copiesOf(link, Duplicate.Upkeep.TRANSACTION).keySet());
        Expression unchanged = Expression.allOf(copies.values().stream()
                .map(original -> stillIs(link.parent(), original, result))
                .toList());
        boolean checks = link.relation().checked() || !copies.isEmpty();
        return parent.count(1, mappings)
                .or(() -> Optional.of(parent.request(Request.Kind.CHECK)).filter(_ -> checks))
                .map(request -> request.withCondition(
                        new Expression.ItemExists().and(unchanged).text()));
    }

    /** Reads the children that copy something that changes, and gives the update of each. */
    private Optional<Request> refreshCopies(Mappings.Link link, Assignments changes, Function<String, Term> parent) {
        Map<String, String> copies = Upkeep.copiesOf(link, Duplicate.Upkeep.TRANSACTION);
        copies.values().retainAll(changes.attributes());
        if (copies.isEmpty()) {
            return Optional.empty();
        }
        steps.addAll(readChildren(link, parent, link.child().keyInputs()));
        notes.add("Each copy is rewritten in the transaction, which holds at most 100 items.");
        UnaryOperator<Bindings> ofCopies = bindings -> {
            var terms = new LinkedHashMap<String, Term>();
            copies.forEach((copy, original) -> Optional.ofNullable(
                            bindings.terms().get(original))
                    .ifPresent(term -> terms.put(copy, term.map(leaf -> leaf.renamed(original, copy)))));
            return Bindings.of(terms);
        };
        List<String> removed = copies.keySet().stream()
                .filter(copy -> changes.remove().contains(copies.get(copy)))
                .toList();
        return Optional.of(Request.to(Request.Kind.UPDATE, link.child().name())
                .withEach(link.child().name())
                .withCondition("exists")
                .withChanges(new Assignments(ofCopies.apply(changes.set()), ofCopies.apply(changes.add()), removed)));
    }

    private List<Step> readChildren(Mappings.Link link, Function<String, Term> parent, List<String> needed) {
        Expression where = Expression.allOf(link.childAttributes().entrySet().stream()
                .map(pair -> Expression.equal(Term.own(pair.getValue()), parent.apply(pair.getKey())))
                .toList());
        return new ReadPlanner(mappings, false, new ArrayList<>()).all(link.child(), where, needed);
    }

    /** Puts a read of the item first if any request needs what it holds now, and gives the condition that this has not changed since. */
    private Expression readBefore(Mapping mapping, Expression where, List<Request> upkeep) {
        List<String> needed = Stream.concat(steps.stream().flatMap(step -> step.requests().stream()), upkeep.stream())
                .flatMap(request -> Stream.concat(
                        request.given().terms().values().stream(),
                        ExpressionReader.condition(request.where()).leaves()))
                .flatMap(term -> term instanceof Term.Earlier(var result, var attribute) && result.equals(BEFORE)
                        ? Stream.of(attribute)
                        : Stream.empty())
                .distinct()
                .toList();
        if (!needed.isEmpty()) {
            Expression key = where.only(conjunct ->
                    !conjunct.equalities().isEmpty() && mapping.keyInputs().containsAll(conjunct.attributes()));
            steps.addFirst(Request.to(Request.Kind.GET, mapping.name())
                    .withWhere(key.text())
                    .withConsistent(true)
                    .withAs(BEFORE));
        }
        return Expression.allOf(needed.stream()
                .filter(mapping::isStored)
                .map(name -> stillIs(mapping, name, BEFORE))
                .toList());
    }

    /** Two actions of a transaction must not meet in one item, as they would if someone followed themself. */
    private void requireApart(Mapping mapping, Function<String, Term> own, List<Parent> parents) {
        List<Parent> written = parents.stream()
                .filter(parent -> parent.link().relation().checked()
                        || parent.count(1, mappings).isPresent())
                .toList();
        for (int i = 0; i < written.size(); i++) {
            Parent parent = written.get(i);
            if (parent.link().parent().equals(mapping)) {
                requires.add(parent.differsFrom(mapping.keyInputs().stream().collect(toMap(name -> name, own))));
            }
            written.stream()
                    .skip(i + 1L)
                    .filter(other -> other.link().parent().equals(parent.link().parent()))
                    .forEach(other -> requires.add(parent.differsFrom(other.key())));
        }
    }

    private Stream<Mappings.Link> parentsToKeep(Mapping child) {
        return mappings.parentsOf(child).stream()
                .filter(link -> link.relation().checked()
                        || !Upkeep.countsOf(link, mappings).isEmpty()
                        || !Upkeep.copiesOf(link, Duplicate.Upkeep.values()).isEmpty());
    }

    private List<Parent> countingParents(Mapping child, Function<String, Term> values) {
        return mappings.parentsOf(child).stream()
                .filter(link -> !Upkeep.countsOf(link, mappings).isEmpty())
                .map(link -> Parent.of(link, values))
                .toList();
    }

    /** An attribute of the item as it is before the write: given if it is part of the key, and otherwise read. */
    private static Term termBefore(Mapping mapping, Expression where, String name) {
        return where.equalities()
                .getOrDefault(
                        name,
                        mapping.keyInputs().contains(name) ? new Term.Parameter(name) : new Term.Earlier(BEFORE, name));
    }

    private static Expression stillIs(Mapping mapping, String attribute, String result) {
        Term was = new Term.Earlier(result, attribute);
        Expression same = Expression.equal(Term.own(attribute), was);
        Expression neither = new Expression.Not(new Expression.HasValue(Term.own(attribute)))
                .and(new Expression.Not(new Expression.HasValue(was)));
        return mapping.require(attribute).is(Attribute.Trait.OPTIONAL)
                ? Expression.anyOf(List.of(same, neither))
                : same;
    }

    /** An update that does not say what it changes sets the mutable attributes, or failing any, all that a caller gives. */
    private static Assignments everythingEditable(Mapping mapping) {
        List<Attribute> given = mapping.attributes().stream()
                .filter(each -> !mapping.keyInputs().contains(each.name())
                        && !mapping.identity().contains(each.name())
                        && !each.isComputed()
                        && each.counts().isEmpty()
                        && each.copies().isEmpty()
                        && !each.is(Attribute.Trait.VERSION))
                .toList();
        boolean declared = given.stream().anyMatch(each -> each.is(Attribute.Trait.MUTABLE));
        var terms = new LinkedHashMap<String, Term>();
        given.stream()
                .filter(each -> !declared || each.is(Attribute.Trait.MUTABLE))
                .forEach(each -> terms.put(each.name(), new Term.Parameter(each.name())));
        if (terms.isEmpty()) {
            throw new DesignException(mapping.name() + " has no attribute that an update could set");
        }
        return Assignments.NONE.withSet(Bindings.of(terms));
    }

    private static Step atomically(Request write, List<Request> upkeep) {
        return upkeep.isEmpty()
                ? write
                : RequestGroup.transaction(
                        Stream.concat(Stream.of(write), upkeep.stream()).toList());
    }
}
