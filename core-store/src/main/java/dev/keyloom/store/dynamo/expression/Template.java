package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A parsed expression, or part of one, that still needs its placeholders. */
@FunctionalInterface
interface Template<T> {
    T bind(Placeholders placeholders);

    static <T> Template<List<T>> all(List<Template<T>> templates) {
        return placeholders -> {
            var bound = new ArrayList<T>(templates.size());
            for (Template<T> template : templates) {
                bound.add(template.bind(placeholders));
            }
            return bound;
        };
    }

    default <R> Template<R> map(Function<? super T, ? extends R> next) {
        return placeholders -> next.apply(bind(placeholders));
    }

    /** Places any refusal that binding meets. */
    default Template<T> at(Span span) {
        return placeholders -> {
            try {
                return bind(placeholders);
            } catch (DynamoException refusal) {
                throw refusal.at(span);
            }
        };
    }
}
