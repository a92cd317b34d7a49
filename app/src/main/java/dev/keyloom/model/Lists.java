package dev.keyloom.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changed copies of immutable lists. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    public static <T> List<T> replacing(List<T> list, int position, T element) {
        var copy = new ArrayList<>(list);
        copy.set(position, element);
        return List.copyOf(copy);
    }

    /** Replaces one element by a function of it, which an edit that comes too late is refused for. */
    public static <T> List<T> changing(List<T> list, int position, UnaryOperator<T> change) {
        if (position >= list.size()) {
            throw new EditRefusedException("It is no longer there");
        }
        return replacing(list, position, change.apply(list.get(position)));
    }

    public static <T> List<T> without(List<T> list, int position) {
        var copy = new ArrayList<>(list);
        copy.remove(position);
        return List.copyOf(copy);
    }

    /** How many leading elements two lists have in common. */
    public static <T> int sharedStart(List<T> one, List<T> other, BiPredicate<T, T> same) {
        int length = 0;
        while (length < Math.min(one.size(), other.size()) && same.test(one.get(length), other.get(length))) {
            length++;
        }
        return length;
    }

    public static <T> List<T> replacingAll(List<T> list, T from, T to) {
        return list.stream().map(element -> element.equals(from) ? to : element).toList();
    }
}
