package dev.keyloom.run.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The parent of an item that is being written, as a request can name it.
 *
 * @param key a term for each attribute that the parent's key is made from
 * @param identity the same for its identity, as the child holds it
 * @param exists what must hold for the item to have a parent at all
 */
record Parent(Mappings.Link link, Map<String, Term> key, Map<String, Term> identity, Expression exists) {
    /** The function gives the term for each of the child's attributes. A part of the key that the child does not hold becomes a parameter. */
    static Parent of(Mappings.Link link, Function<String, Term> child) {
        Planner.requireKeys(link.parent());
        Map<String, String> held = link.childAttributes();
        Upkeep.copiesOf(link, Duplicate.Upkeep.values()).forEach((copy, original) -> held.putIfAbsent(original, copy));
        link.placedAlike().forEach(name -> held.putIfAbsent(name, name));
        var key = new LinkedHashMap<String, Term>();
        for (String name : link.parent().keyInputs()) {
            if (held.containsKey(name)) {
                key.put(name, child.apply(held.get(name)));
            } else {
                // The child's attribute of that name, such as a commenter's username, need not be the parent's.
                boolean taken = link.child().attribute(name).isPresent();
                key.put(name, new Term.Parameter(taken ? link.relation().name() + Wording.capitalised(name) : name));
            }
        }
        Expression exists = Expression.allOf(link.relation().by().stream()
                .filter(name -> link.child().require(name).is(Attribute.Trait.OPTIONAL))
                .<Expression>map(name -> new Expression.HasValue(child.apply(name)))
                .toList());
        var identity = new LinkedHashMap<String, Term>();
        link.childAttributes().forEach((own, theirs) -> identity.put(own, child.apply(theirs)));
        return new Parent(link, key, identity, exists);
    }

    /** Those of an entity's parents that count it. */
    static List<Parent> counting(Mapping child, Function<String, Term> values, Mappings mappings) {
        return mappings.parentsOf(child).stream()
                .filter(link -> Upkeep.isCounted(link, mappings))
                .map(link -> of(link, values))
                .toList();
    }

    /** What a child that goes does to them. Its count of itself goes with it. */
    static List<ParentAction> leaving(List<Parent> parents, Function<String, Term> child, Mappings mappings) {
        return parents.stream()
                .flatMap(parent -> parent.unlessItIs(child).counts(-1, mappings).stream())
                .toList();
    }

    Request request(Request.Kind kind) {
        var spelledOut = new LinkedHashMap<>(key);
        spelledOut.entrySet().removeIf(part -> part.getValue().equals(new Term.Parameter(part.getKey())));
        return Request.to(kind, link.parent().name())
                .withGiven(Bindings.of(spelledOut))
                .withWhen(exists.text());
    }

    /** The update that moves its counts of these children, if it has any. It never makes a stub of a parent that is gone. */
    Optional<Request> count(int difference, Mappings mappings) {
        var amounts = new LinkedHashMap<String, Value>();
        Upkeep.countsOf(link, mappings).forEach(count -> amounts.put(count.name(), Value.of(difference)));
        return amounts.isEmpty()
                ? Optional.empty()
                : Optional.of(request(Request.Kind.UPDATE)
                        .withChanges(Assignments.NONE.withAdd(new Bindings(amounts)))
                        .withCondition("exists"));
    }

    /** The updates of the counters that are apart from it. Each picks a shard, and makes it if it is not there yet. */
    List<Request> counters(int difference, Mappings mappings) {
        return Upkeep.countersOf(link, mappings).stream()
                .map(counter -> {
                    var given = new LinkedHashMap<String, Term>();
                    counter.toParent()
                            .childAttributes()
                            .forEach((own, held) -> given.put(held, requireNonNull(identity.get(own))));
                    return Request.to(Request.Kind.UPDATE, counter.holder().name())
                            .withGiven(Bindings.of(given))
                            .withWhen(exists.text())
                            .withChanges(Assignments.NONE.withAdd(
                                    new Bindings(Map.of(counter.count().name(), Value.of(difference)))));
                })
                .toList();
    }

    /** All that a child who comes or goes does to its counts. */
    List<ParentAction> counts(int difference, Mappings mappings) {
        return Stream.concat(count(difference, mappings).stream(), counters(difference, mappings).stream())
                .map(request -> new ParentAction(link, request))
                .toList();
    }

    /** The same parent as an earlier step has read it, so that whatever needs it fails if it is not there. */
    Parent asRead(String result) {
        var read = new LinkedHashMap<>(identity);
        read.replaceAll((name, _) -> new Term.Earlier(result, name));
        return new Parent(link, key, read, exists);
    }

    /** That it has room for another child. Only a count can tell. */
    Expression hasRoom(Mappings mappings) {
        return link.relation()
                .max()
                .flatMap(max -> Upkeep.countsOf(link, mappings).stream()
                        .findFirst()
                        .<Expression>map(count -> new Expression.Not(new Expression.Comparison(
                                Term.own(count.name()),
                                Relation.GREATER_OR_EQUAL,
                                new Term.Literal(new NumberValue(max))))))
                .orElse(Expression.always());
    }

    Parent onlyIf(Expression condition) {
        return new Parent(link, key, identity, exists.and(condition));
    }

    /** What must hold for it not to be the item with another key of the same entity. */
    Expression differsFrom(Map<String, Term> other) {
        List<Expression> ways = differencesFrom(other);
        return anyOf(exists.isAlways() ? ways : Lists.plus(ways, new Expression.Not(exists)));
    }

    /** No parent at all for a child that is its own, as the root of a tree may be. */
    private Parent unlessItIs(Function<String, Term> child) {
        return link.parent().equals(link.child())
                ? onlyIf(anyOf(differencesFrom(key.keySet().stream().collect(toMap(name -> name, child)))))
                : this;
    }

    private List<Expression> differencesFrom(Map<String, Term> other) {
        return key.entrySet().stream()
                .flatMap(part -> Stream.ofNullable(other.get(part.getKey()))
                        .filter(theirs -> !theirs.equals(part.getValue()))
                        .map(theirs -> Expression.differ(part.getValue(), theirs)))
                .toList();
    }

    private static Expression anyOf(List<Expression> ways) {
        return ways.isEmpty() ? Expression.always() : Expression.anyOf(ways);
    }
}
