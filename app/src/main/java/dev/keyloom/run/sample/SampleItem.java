package dev.keyloom.run.sample;

import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/**
 * An item as a table stores it, or would if it could.
 *
 * @param instance what it was rendered from, or null if it belongs to no entity
 */
public record SampleItem(String table, Item item, @Nullable Instance instance) {}
