package dev.keyloom.run.plan;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Counter;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Derives the steps of a write: the write itself under its condition, and in one transaction with it the upkeep of counts and copies. */
final class WritePlanner {
    private static final String BEFORE = "before";

    private final Mappings mappings;
    private final List<String> notes;
    private final List<Step> steps = new ArrayList<>();
    private final List<Step> afterwards = new ArrayList<>();
    private final Copies copies;
    private final List<Expression> requires = new ArrayList<>();

    WritePlanner(Mappings mappings, List<String> notes) {
        this.mappings = mappings;
        this.notes = notes;
        copies = new Copies(mappings, steps, notes);
    }

    Derivation plan(Intent intent, Mapping mapping) {
        Expression where = ExpressionReader.condition(intent.where());
        switch (intent.kind()) {
            case CREATE ->
                create(mapping, intent.changes().set().terms(), false, new Expression.Not(new Expression.ItemExists()));
            case UPDATE -> update(mapping, where, intent.changes(), new Expression.ItemExists());
            case UPSERT -> upsert(mapping, where, intent.changes());
            case DELETE -> delete(mapping, where);
            case READ -> throw new IllegalArgumentException("A read is no write");
        }
        // What only a read can tell is left to the service, which refuses two actions on one item.
        return new Derivation(
                Stream.concat(steps.stream(), afterwards.stream()).toList(),
                Expression.allOf(requires).only(need -> need.leaves().noneMatch(Term.Earlier.class::isInstance)),
                notes.stream().distinct().toList());
    }

    private void create(Mapping mapping, Map<String, Term> given, boolean replaces, Expression condition) {
        Function<String, Term> own = name -> given.getOrDefault(name, new Term.Parameter(name));
        List<Parent> parents =
                parentsToKeep(mapping).map(link -> Parent.of(link, own)).toList();
        var values = new LinkedHashMap<>(given);
        var onParents = new ArrayList<ParentAction>();
        parents.forEach(parent -> onParents.addAll(copies.join(parent, values)));
        var upkeep = new ArrayList<>(Coincidences.UNLESS_KEPT_APART.resolve(onParents));
        if (replaces) {
            Map<String, Term> replaced = mapping.attributes().stream()
                    .filter(each -> !each.isComputed() && !mapping.keyInputs().contains(each.name()))
                    .collect(toMap(Attribute::name, each -> values.getOrDefault(each.name(), own.apply(each.name()))));
            upkeep.addAll(copies.refresh(mapping, Assignments.NONE.withSet(Bindings.of(replaced)), own));
        }
        requires.addAll(new Separation(mapping, own, mappings).of(parents, onParents));
        steps.add(atomically(
                Request.to(Request.Kind.PUT, mapping.name())
                        .withGiven(Bindings.of(values))
                        .withCondition(condition.text()),
                upkeep));
    }

    private void upsert(Mapping mapping, Expression where, Assignments changes) {
        boolean replaces = changes.equals(Assignments.NONE);
        Stream<Attribute> own = mapping.attributes().stream()
                .filter(attribute -> replaces && attribute.counts().isPresent());
        Stream<Attribute> ofParents = mappings.parentsOf(mapping).stream()
                .flatMap(link -> Stream.concat(
                        Upkeep.countsOf(link, mappings).stream(),
                        Upkeep.countersOf(link, mappings).stream().map(Counter::count)));
        // An update takes copies only from a parent that it sets.
        Stream<String> untaken = mappings.parentsOf(mapping).stream()
                .filter(link ->
                        !replaces && Collections.disjoint(link.relation().by(), changes.attributes()))
                .flatMap(link -> Upkeep.copiesOf(link, Duplicate.Upkeep.values()).keySet().stream())
                .filter(copy -> !changes.attributes().contains(copy)
                        && !mapping.keyInputs().contains(copy));
        Stream.concat(Stream.concat(own, ofParents).map(Attribute::name), untaken)
                .findFirst()
                .ifPresent(name -> {
                    throw new DesignException("An upsert cannot tell whether it makes a new item, and so cannot keep "
                            + name + ". List a create and an update");
                });
        // What does not name the item, or give a new one its values, is asked only of one that is there.
        Expression naming = where.only(test ->
                !test.equalities().isEmpty() && (replaces || mapping.keyInputs().containsAll(test.attributes())));
        Expression rest = where.only(test -> !naming.conjuncts().contains(test));
        Expression condition = rest.isAlways()
                ? rest
                : Expression.anyOf(List.of(new Expression.Not(new Expression.ItemExists()), rest));
        if (replaces) {
            create(mapping, naming.equalities(), true, condition);
        } else {
            update(mapping, naming, changes, condition);
        }
    }

    private void update(Mapping mapping, Expression where, Assignments asked, Expression exists) {
        Assignments changes = asked.equals(Assignments.NONE) ? everythingEditable(mapping) : asked;
        changes.attributes().stream()
                .filter(mapping.keyInputs()::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new DesignException(
                            name + " is part of the " + mappings.target().table()
                                    + "'s key, which no update can change. That takes a delete and a create");
                });
        Map<String, Term> values = changes.set().terms();
        Function<String, Term> old = name -> termBefore(mapping, where, name);
        Function<String, Term> now = name -> values.containsKey(name) ? values.get(name) : old.apply(name);
        var removed = new LinkedHashSet<>(changes.remove());
        var joined = new ArrayList<Parent>();
        var onParents = new ArrayList<ParentAction>();
        for (Mappings.Link link : parentsToKeep(mapping)
                .filter(link -> !Collections.disjoint(link.relation().by(), changes.attributes()))
                .toList()) {
            if (Collections.disjoint(link.relation().by(), changes.remove())) {
                Expression moves = !Upkeep.isCounted(link, mappings)
                        ? Expression.always()
                        : Expression.anyOf(link.relation().by().stream()
                                .map(name -> Expression.differ(old.apply(name), now.apply(name)))
                                .toList());
                onParents.addAll(Parent.of(link, old).onlyIf(moves).counts(-1, mappings));
                joined.add(Parent.of(link, now));
                copies.join(joined.getLast(), values).forEach(action -> onParents.add(action.onlyIf(moves)));
            } else {
                onParents.addAll(Parent.of(link, old).counts(-1, mappings));
                Upkeep.copiesOf(link, Duplicate.Upkeep.TRANSACTION).keySet().stream()
                        .filter(copy -> !values.containsKey(copy))
                        .forEach(removed::add);
            }
        }
        Assignments withCopies = changes.withSet(Bindings.of(values)).withRemove(List.copyOf(removed));
        requires.addAll(new Separation(mapping, old, mappings).of(joined, onParents));
        var upkeep = new ArrayList<>(Coincidences.UNLESS_KEPT_APART.resolve(onParents));
        upkeep.addAll(copies.refresh(mapping, withCopies, old));
        var amounts = changes.add().terms();
        Expression condition = exists.and(readBefore(mapping, where, upkeep));
        for (Attribute version : mapping.attributes()) {
            if (version.is(Attribute.Trait.VERSION) && !changes.attributes().contains(version.name())) {
                amounts.put(version.name(), new Term.Literal(Value.of(1)));
                condition = exists instanceof Expression.ItemExists
                        ? condition.and(Expression.equal(Term.own(version.name()), new Term.Parameter(version.name())))
                        : condition;
            }
        }
        steps.add(atomically(
                Request.to(Request.Kind.UPDATE, mapping.name())
                        .withWhere(where.text())
                        .withChanges(withCopies.withAdd(Bindings.of(amounts)))
                        .withCondition(condition.text()),
                upkeep));
    }

    private void delete(Mapping mapping, Expression where) {
        Function<String, Term> own = name -> termBefore(mapping, where, name);
        List<Parent> parents = Parent.counting(mapping, own, mappings);
        List<ParentAction> onParents = Parent.leaving(parents, own, mappings);
        List<Request> upkeep = Coincidences.UNLESS_KEPT_APART.resolve(onParents);
        Request delete = Request.to(Request.Kind.DELETE, mapping.name()).withWhere(where.text());
        if (mappings.childrenOf(mapping).stream()
                .anyMatch(link -> link.relation().cascades() && !link.embeds())) {
            // Nothing is lost if the delete itself is going to be refused.
            steps.add(RequestGroup.transaction(
                    List.of(delete.into(Request.Kind.CHECK).withCondition("exists"))));
            notes.add(
                    "The children are deleted first, outside the transaction, since there may be more than a transaction can hold.");
            steps.addAll(new Cascade(mappings).from(mapping, own));
        }
        requires.addAll(new Separation(mapping, own, mappings).of(parents, onParents));
        Expression condition = new Expression.ItemExists().and(readBefore(mapping, where, upkeep));
        steps.add(atomically(delete.withCondition(condition.text()), upkeep));
    }

    /** Puts a read of the item first if any request needs what it holds now, and gives the condition that this has not changed since. */
    private Expression readBefore(Mapping mapping, Expression where, List<Request> upkeep) {
        List<String> needed = Stream.concat(steps.stream().flatMap(step -> step.requests().stream()), upkeep.stream())
                .flatMap(request -> Stream.concat(
                        request.given().terms().values().stream(),
                        Stream.of(request.where(), request.when())
                                .map(ExpressionReader::condition)
                                .flatMap(Expression::leaves)))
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
                .map(name -> Upkeep.stillIs(mapping, name, BEFORE))
                .toList());
    }

    private Stream<Mappings.Link> parentsToKeep(Mapping child) {
        return mappings.parentsOf(child).stream()
                .filter(link -> (link.relation().checked() && !link.embeds())
                        || Upkeep.isCounted(link, mappings)
                        || !Upkeep.copiesOf(link, Duplicate.Upkeep.values()).isEmpty());
    }

    /** An attribute of the item as it is before the write: given if it is part of the key, and otherwise read. */
    private static Term termBefore(Mapping mapping, Expression where, String name) {
        return where.equalities()
                .getOrDefault(
                        name,
                        mapping.keyInputs().contains(name) ? new Term.Parameter(name) : new Term.Earlier(BEFORE, name));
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

    private Step atomically(Request write, List<Request> upkeep) {
        copies.noteStale(upkeep);
        List<Request> together = Stream.concat(
                        Stream.of(write), upkeep.stream().filter(request -> !isSentApart(write, request)))
                .toList();
        return together.size() == 1 ? write : RequestGroup.transaction(together);
    }

    /** A transactional batch stays in one logical partition. A check of another goes before it and a shard after it, and no other update can. */
    private boolean isSentApart(Request write, Request upkeep) {
        if (mappings.target().transactsAcrossPartitions() || sharesPartition(write, upkeep)) {
            return false;
        }
        if (upkeep.condition().isEmpty()
                && Counter.shardOf(mappings.require(upkeep.entities().getFirst()))
                        .isPresent()) {
            notes.add(
                    "The shard is in another logical partition, so it is written afterwards. A crash in between leaves the count short.");
            afterwards.add(upkeep);
            return true;
        }
        if (upkeep.kind() != Request.Kind.CHECK) {
            throw new DesignException(
                    "%s and %s are in different logical partitions, which no transactional batch can span. Keep the count or copy by the feed, or give them one container and partition key"
                            .formatted(
                                    write.entities().getFirst(),
                                    upkeep.entities().getFirst()));
        }
        notes.add("The " + upkeep.entities().getFirst()
                + " is in another logical partition, so it is checked first, and could change in between.");
        steps.add(RequestGroup.transaction(List.of(upkeep)));
        return true;
    }

    /** What a repetition reaches is known only when it runs, so its container has to do. */
    private boolean sharesPartition(Request one, Request other) {
        Function<Request, Lookup> item = request -> Lookup.ofItem(
                mappings.require(request.entities().getFirst()),
                request.given().equalities().and(ExpressionReader.condition(request.where())));
        return other.each().isEmpty()
                ? item.apply(one).sharesCollectionWith(item.apply(other))
                : item.apply(one).source().equals(item.apply(other).source());
    }
}
