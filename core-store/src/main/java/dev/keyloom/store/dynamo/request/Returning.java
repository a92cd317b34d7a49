package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/** Which form of the item a write gives back. */
public enum Returning {
    NOTHING,
    ALL_OLD,
    ALL_NEW,
    UPDATED_OLD,
    UPDATED_NEW;

    /** The attributes to return, or null if there are none. */
    public @Nullable Item from(Write request, Written written) {
        Item item = switch (this) {
            case NOTHING -> null;
            case ALL_OLD, UPDATED_OLD -> written.before();
            case ALL_NEW, UPDATED_NEW -> written.after();
        };
        if (item != null
                && (this == UPDATED_OLD || this == UPDATED_NEW)
                && request instanceof Write.UpdateItem update) {
            item = update.update().touchedPartsOf(item);
        }
        return item == null || item.isEmpty() ? null : item;
    }
}
