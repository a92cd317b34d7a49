package dev.keyloom.store.dynamo.table;

import java.util.List;

/**
 * Which attributes an index copies beside the keys.
 *
 * @param named the ones to copy, when it is not all of them
 */
public record IndexProjection(boolean all, List<String> named) {
    public static final IndexProjection ALL = new IndexProjection(true, List.of());
    public static final IndexProjection KEYS_ONLY = including(List.of());

    public IndexProjection {
        named = all ? List.of() : List.copyOf(named);
    }

    public static IndexProjection including(List<String> attributes) {
        return new IndexProjection(false, attributes);
    }
}
