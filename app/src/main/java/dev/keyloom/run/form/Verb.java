package dev.keyloom.run.form;

import java.util.List;

/** What one action of a request does, and the fields that it has beside its key. */
public enum Verb {
    GET("Get", Slot.PROJECTION, Slot.CONSISTENT),
    QUERY("Query", Slot.FILTER, Slot.PROJECTION, Slot.LIMIT, Slot.DESCENDING, Slot.CONSISTENT),
    SCAN("Scan", Slot.FILTER, Slot.PROJECTION, Slot.LIMIT, Slot.SEGMENT, Slot.TOTAL_SEGMENTS, Slot.CONSISTENT),
    PUT("Put", Slot.ITEM, Slot.CONDITION),
    UPDATE("Update", Slot.UPDATE, Slot.CONDITION),
    DELETE("Delete", Slot.CONDITION),
    CHECK("Check", Slot.CONDITION);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Slot> slots;

    Verb(String label, Slot... slots) {
        this.label = label;
        this.slots = List.of(slots);
    }

    public String label() {
        return label;
    }

    public boolean readsIndexes() {
        return this == QUERY || this == SCAN;
    }

    public boolean hasKey() {
        return this != SCAN && this != PUT;
    }

    List<Slot> slots() {
        return slots;
    }
}
