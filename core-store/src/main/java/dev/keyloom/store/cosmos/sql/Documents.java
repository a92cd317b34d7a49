package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.value.JsonObject;
import java.util.function.Predicate;

/** What a query reads. */
public interface Documents {
    /** Offers each until the visitor says no, and says whether it came to the end. */
    boolean forEach(Predicate<JsonObject> visitor);
}
