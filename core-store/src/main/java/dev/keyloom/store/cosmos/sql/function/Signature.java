package dev.keyloom.store.cosmos.sql.function;

import java.util.List;
import java.util.stream.Stream;

/** The kinds of a function's arguments. The last stands for any further ones. */
record Signature(List<Kind> kinds, int least, int most) {
    static Signature takes(Kind... kinds) {
        return new Signature(List.of(kinds), kinds.length, kinds.length);
    }

    Signature andMaybe(Kind... optional) {
        return new Signature(
                Stream.concat(kinds.stream(), Stream.of(optional)).toList(), least, most + optional.length);
    }

    Signature andMore() {
        return new Signature(kinds, least, Integer.MAX_VALUE);
    }

    boolean admits(Arguments arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            if (!kinds.get(Math.min(i, kinds.size() - 1)).admits(arguments.get(i))) {
                return false;
            }
        }
        return true;
    }
}
