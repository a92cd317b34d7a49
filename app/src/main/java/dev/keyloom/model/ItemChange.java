package dev.keyloom.model;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.store.dynamo.value.Item;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a write did: the item as it was and as it is, each null if there is none. */
public record ItemChange(
        String table, @Nullable Item before, @Nullable Item after) {
    public boolean changesAnything() {
        return !Objects.equals(before, after);
    }

    /** The item as it is, or as it was if it is gone. */
    public Item item() {
        return requireNonNullElse(after, before);
    }
}
