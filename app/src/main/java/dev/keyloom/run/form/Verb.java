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
    CHECK("Check", Slot.CONDITION),
    // Those of Cosmos DB.
    SQL("Query", Slot.SQL, Slot.LIMIT),
    READ("Read"),
    CREATE("Create", Slot.DOCUMENT),
    REPLACE("Replace", Slot.DOCUMENT, Slot.IF_MATCH),
    UPSERT("Upsert", Slot.DOCUMENT, Slot.IF_MATCH),
    PATCH("Patch", Slot.PATCH, Slot.PREDICATE, Slot.IF_MATCH),
    REMOVE("Delete", Slot.IF_MATCH);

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
        return this != SCAN && !slots.contains(Slot.ITEM) && !slots.contains(Slot.DOCUMENT);
    }

    List<Slot> slots() {
        return slots;
    }
}
