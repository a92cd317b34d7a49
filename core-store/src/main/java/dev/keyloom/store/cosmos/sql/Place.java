package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Where an expression stands. All places are equal, so that a result matches its twin in the GROUP BY. */
record Place(Span span) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place;
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
