package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a query or scan.
 *
 * @param lastKey where to resume, or null at the end. A page can be empty and still have one.
 */
public record Page(List<Item> items, @Nullable Item lastKey, Trace trace) {}
