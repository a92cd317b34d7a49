package dev.keyloom.run.plan;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a child's write does to its parent along one relation, or to a counter of that parent. */
record ParentAction(Mappings.Link link, Request request) {
    Expression when() {
        return ExpressionReader.condition(request.when());
    }

    ParentAction onlyIf(Expression condition) {
        return new ParentAction(link, request.withWhen(when().and(condition).text()));
    }

    boolean isOnParentItself() {
        return request.entities().contains(link.parent().name());
    }

    /** Along one relation, the parent that is left is never the one that is joined. */
    boolean mayMeet(ParentAction other) {
        return request.entities().equals(other.request.entities()) && !link.equals(other.link);
    }

    /** Whether {@link Separation} refuses the values by which they would meet. */
    boolean isKeptApartFrom(ParentAction other) {
        return isOnParentItself() && other.isOnParentItself() && joinAPair(link, other.link);
    }

    /** Whether a child is named after two parents of one kind and nothing else, as a follow is. Those have to differ. */
    static boolean joinAPair(Mappings.Link link, Mappings.Link other) {
        List<String> one = link.relation().by();
        List<String> another = other.relation().by();
        return link.parent().equals(other.parent())
                && !one.equals(another)
                && Stream.concat(one.stream(), another.stream())
                        .collect(toSet())
                        .equals(Set.copyOf(link.child().identity()));
    }

    /** That the other is sent too, and to the same item. */
    Expression meets(ParentAction other) {
        return other.when()
                .and(Expression.allOf(Stream.of(this, other)
                        .flatMap(action -> action.request.given().written().keySet().stream())
                        .filter(name -> !termFor(name).equals(other.termFor(name)))
                        .map(name -> Expression.equal(termFor(name), other.termFor(name)))
                        .toList()));
    }

    /** One action that does what both do. */
    ParentAction with(ParentAction other) {
        var amounts = request.changes().add().terms();
        amounts.putAll(other.request.changes().add().terms());
        Expression condition = ExpressionReader.condition(request.condition())
                .and(ExpressionReader.condition(other.request.condition()));
        return new ParentAction(
                link,
                request.withKind(amounts.isEmpty() ? Request.Kind.CHECK : Request.Kind.UPDATE)
                        .withChanges(request.changes().withAdd(Bindings.of(amounts)))
                        .withCondition(condition.text()));
    }

    private Term termFor(String name) {
        return request.given().terms().getOrDefault(name, new Term.Parameter(name));
    }
}
