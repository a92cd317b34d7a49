package dev.keyloom.store.dynamo.request;

import org.jspecify.annotations.Nullable;

/** A table, or one of its indexes. */
public record Source(String table, @Nullable String index) {
    public static Source of(String table) {
        return new Source(table, null);
    }

    /** As people write it: "Orders" or "Orders.ByCustomer". */
    public String label() {
        return index == null ? table : table + "." + index;
    }
}
