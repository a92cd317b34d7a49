package dev.keyloom.store.dynamo.table;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a table is paid for. The engine records it and throttles nothing.
 *
 * @param units by global index, and under {@link #TABLE} the table's own: what is provisioned, or on demand any maximum
 */
public record Billing(boolean onDemand, Map<String, Units> units) {
    public static final Billing ON_DEMAND = new Billing(true, Map.of());

    /** No index can have this name. */
    public static final String TABLE = "";

    /** Read and write units a second. */
    public record Units(long read, long write) {}

    public Billing {
        units = Map.copyOf(units);
    }

    /** The same with other units for the table or an index, or with null none. */
    public Billing with(String index, @Nullable Units others) {
        var changed = new HashMap<>(units);
        changed.compute(index, (_, _) -> others);
        return new Billing(onDemand, changed);
    }
}
