package dev.keyloom.generate;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The parent of each item along one relation.
 *
 * @param parent gives some parent even for an item that has none, since only a part of its reference may be optional
 */
record Parentage(LongUnaryOperator parent, LongPredicate exists) {
    static Parentage ofAll(LongUnaryOperator parent) {
        return new Parentage(parent, _ -> true);
    }

    /** Where nothing is left to choose, since a child already holds the whole identity of its parent. */
    static <K> Parentage named(LongFunction<K> held, LongFunction<K> identity, long parents) {
        Map<K, Long> numbers =
                LongStream.range(0, parents).boxed().collect(toMap(identity::apply, parent -> parent, Math::min));
        return new Parentage(
                item -> numbers.getOrDefault(held.apply(item), 0L), item -> numbers.containsKey(held.apply(item)));
    }
}
