package dev.keyloom.run.plan;

import dev.keyloom.model.Lists;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Two relations can lead to one item, as when a ticket is assigned to its reporter, and a transaction of DynamoDB can name
 * an item only once. So each way in which actions can meet gets an action of its own, with a guard that shuts out the others.
 */
final class Coincidences {
    /** Each further relation between the same two entities doubles the actions. */
    static final int MAX_RELATIONS = 4;

    /** For a write whose values are held to its {@link Separation}. */
    static final Coincidences UNLESS_KEPT_APART =
            new Coincidences((one, other) -> one.mayMeet(other) && !one.isKeptApartFrom(other));

    /** For items that are taken as they are found. */
    static final Coincidences ALL = new Coincidences(ParentAction::mayMeet);

    private final BiPredicate<ParentAction, ParentAction> mayMeet;

    private Coincidences(BiPredicate<ParentAction, ParentAction> mayMeet) {
        this.mayMeet = mayMeet;
    }

    List<Request> resolve(List<ParentAction> actions) {
        var requests = new ArrayList<Request>();
        for (int first = 0; first < actions.size(); first++) {
            ParentAction action = actions.get(first);
            List<ParentAction> rivals = actions.stream()
                    .filter(other ->
                            action.link().child().target().transactsOnEachItemOnce() && mayMeet.test(action, other))
                    .toList();
            if (rivals.stream().map(ParentAction::link).distinct().count() >= MAX_RELATIONS) {
                throw new DesignException(
                        "One transaction would write %s along more than %d relations of %s. Keep some of their counts by the feed, or write the steps"
                                .formatted(
                                        action.request().entities().getFirst(),
                                        MAX_RELATIONS,
                                        action.link().child().name()));
            }
            List<ParentAction> later =
                    actions.stream().skip(first).filter(rivals::contains).toList();
            subsetsFrom(action, later, mayMeet).stream()
                    .flatMap(met -> asOne(met, rivals).stream())
                    .forEach(requests::add);
        }
        return requests;
    }

    /** One with each choice of some others that all go together. */
    static <T> List<List<T>> subsetsFrom(T first, List<T> others, BiPredicate<T, T> goTogether) {
        List<List<T>> subsets = List.of(List.of(first));
        for (T other : others) {
            subsets = subsets.stream()
                    .flatMap(some -> some.stream().allMatch(each -> goTogether.test(each, other))
                            ? Stream.of(some, Lists.plus(some, other))
                            : Stream.of(some))
                    .toList();
        }
        return subsets;
    }

    /** The action for when just these meet. There is none if a further one always does. */
    private Optional<Request> asOne(List<ParentAction> met, List<ParentAction> rivals) {
        ParentAction first = met.getFirst();
        ParentAction merged = met.stream()
                .reduce((sum, other) -> sum.with(other).onlyIf(first.meets(other)))
                .orElseThrow();
        List<Expression> known = merged.when().conjuncts();
        List<Expression> furtherMeetings = rivals.stream()
                .filter(other -> met.stream().allMatch(each -> mayMeet.test(each, other)))
                .map(other -> first.meets(other).only(test -> !known.contains(test)))
                .toList();
        return furtherMeetings.stream().anyMatch(Expression::isAlways)
                ? Optional.empty()
                : Optional.of(merged.onlyIf(Expression.allOf(furtherMeetings.stream()
                                .<Expression>map(Expression.Not::new)
                                .toList()))
                        .request());
    }
}
