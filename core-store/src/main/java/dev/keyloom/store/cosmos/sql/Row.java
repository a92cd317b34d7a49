package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.sql.function.Surroundings;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.Arrays;

/** The values that a query's names stand for at one moment, each in a slot of its own. It is for one thread. */
final class Row {
    /** Ten joins of ten elements would otherwise never end. */
    private static final int MOST_STEPS = 1_000_000;

    final JsonValue[] slots;
    final Surroundings surroundings;
    Documents documents = _ -> true;

    /** How often the filter on the container has held. */
    long matches;

    private int steps;

    Row(int slots, Surroundings surroundings) {
        this.slots = new JsonValue[slots];
        this.surroundings = surroundings;
        Arrays.fill(this.slots, Undefined.UNDEFINED);
    }

    void startDocument() {
        steps = 0;
    }

    void step() {
        if (++steps > MOST_STEPS) {
            throw CosmosException.invalid(
                    "The joins and subqueries make more than 1,000,000 combinations of one document");
        }
    }
}
