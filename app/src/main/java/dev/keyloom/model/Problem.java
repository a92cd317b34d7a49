package dev.keyloom.model;

import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/**
 * Something in a model that DynamoDB would refuse, and that is therefore not loaded.
 *
 * @param item the refused item, or null if the table or index itself is refused
 */
public record Problem(Source source, @Nullable Item item, String reason) {
    public static final String KEY_TAKEN = "An earlier item has the same key";

    /** Whether it is an item that would be fine, if another did not have its key. */
    public boolean isCollision() {
        return reason.equals(KEY_TAKEN);
    }

    /** What is refused, in words: an item by its values for the table's key, or the table or index by its name. */
    public String subject(Key key) {
        return item == null ? source.label() : Wording.keyOf(item, key);
    }
}
