package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Write}: the item as it was and as it is, each null if there is none. */
public record Written(
        String table, @Nullable Item before, @Nullable Item after, Trace trace) {}
