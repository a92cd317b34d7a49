package dev.keyloom.exchange.infer;

import java.util.Set;

/** How much two groups of items must agree in their attributes to be taken for one kind. */
enum Likeness {
    /** Their keys give no reason to part them. */
    REMOTE,
    /** Their keys differ in what is probably a value. */
    FAIR,
    /** Their keys differ in what is probably a label. */
    CLOSE;

    boolean holds(Set<String> one, Set<String> other) {
        long shared = one.stream().filter(other::contains).count();
        long fewer = Math.min(one.size(), other.size());
        long all = one.size() + other.size() - shared;
        return switch (this) {
            case REMOTE -> 3 * shared >= fewer;
            case FAIR -> shared == fewer || 5 * shared >= 2 * all;
            case CLOSE -> shared > 0 && 4 * shared >= 3 * all;
        };
    }

    Likeness orStricter(Likeness other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
