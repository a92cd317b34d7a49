package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Get}: the item, or null if there is none. */
public record Found(@Nullable Item item, Trace trace) {}
