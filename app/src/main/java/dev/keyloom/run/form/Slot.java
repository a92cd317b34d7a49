package dev.keyloom.run.form;

/** A field that every action of some verb has, whatever its table. */
public enum Slot implements Place {
    ITEM("Item, as JSON", "{\"PK\": \"USER#1\", \"SK\": \"PROFILE\"}"),
    UPDATE("Update", "SET visits = visits + :one"),
    FILTER("Filter", "price > :least"),
    CONDITION("Condition", "attribute_exists(PK)"),
    SQL("SQL", "SELECT * FROM c WHERE c.price > @least"),
    DOCUMENT("Item, as JSON", "{\"id\": \"1\"}"),
    PATCH("Patch", "set /name \"Ada\"; incr /visits 1"),
    PREDICATE("Only if", "FROM c WHERE c.stock > 0"),
    IF_MATCH("If-Match", "any ETag"),
    PROJECTION("Attributes", "all"),
    LIMIT("Limit", "none"),
    SEGMENT("Segment", "0"),
    TOTAL_SEGMENTS("Of segments", "1"),
    /** The second value of a sort key's BETWEEN. */
    UPPER_BOUND("and", ""),
    DESCENDING("Descending", ""),
    CONSISTENT("Consistent", "");

    private final String label;
    private final String example;

    Slot(String label, String example) {
        this.label = label;
        this.example = example;
    }

    public String label() {
        return label;
    }

    public String example() {
        return example;
    }

    /** Whether it is only on or off. It is on when it has any text. */
    public boolean isSwitch() {
        return this == DESCENDING || this == CONSISTENT;
    }

    public boolean isExpression() {
        return this == UPDATE || this == FILTER || this == CONDITION || this == PROJECTION;
    }
}
