package dev.keyloom.run.plan;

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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The parent of an item that is being written, as a request can name it.
 *
 * @param key a term for each attribute that the parent's key is made from
 * @param exists what must hold for the item to have a parent at all
 */
record Parent(Mappings.Link link, Map<String, Term> key, Expression exists) {
    /** The function gives the term for each of the child's attributes. A part of the key that the child does not hold becomes a parameter. */
    static Parent of(Mappings.Link link, Function<String, Term> child) {
        Planner.requireKeys(link.parent());
        Map<String, String> held = link.childAttributes();
        Upkeep.copiesOf(link, Duplicate.Upkeep.values()).forEach((copy, original) -> held.putIfAbsent(original, copy));
        List<String> childPartition =
                link.child().keys().attributesIn(link.child().table().key().partition());
        var key = new LinkedHashMap<String, Term>();
        for (String name : link.parent().keyInputs()) {
            if (held.containsKey(name) || childPartition.contains(name)) {
                key.put(name, child.apply(held.getOrDefault(name, name)));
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
        return new Parent(link, key, exists);
    }

    /** Those of an entity's parents that count it. */
    static List<Parent> counting(Mapping child, Function<String, Term> values, Mappings mappings) {
        return mappings.parentsOf(child).stream()
                .filter(link -> !Upkeep.countsOf(link, mappings).isEmpty())
                .map(link -> of(link, values))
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
        return new Parent(link, key, exists.and(condition));
    }

    /** What must hold for it not to be the item with another key of the same entity. */
    Expression differsFrom(Map<String, Term> other) {
        List<Expression> ways = new ArrayList<>();
        key.forEach((name, term) -> {
            if (other.get(name) instanceof Term theirs && !theirs.equals(term)) {
                ways.add(Expression.differ(term, theirs));
            }
        });
        if (!exists.isAlways()) {
            ways.add(new Expression.Not(exists));
        }
        return ways.isEmpty() ? Expression.always() : Expression.anyOf(ways);
    }
}
