package dev.keyloom.store.cosmos;

import dev.keyloom.store.cosmos.container.Document;
import java.util.function.Predicate;

/** A document at its place in a walk. Places rise, and a walk can start again at any. */
record Found(byte[] position, byte[] key, Document document) {
    /** Offers documents until the visitor says no, and says whether it came to the end. */
    interface Walk {
        boolean from(byte[] position, Predicate<Found> visitor);
    }
}
