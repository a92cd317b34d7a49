package dev.keyloom.run.form;

import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** How a query compares the last sort key value that it gives. */
public enum SortTest {
    BEGINS_WITH("begins with"),
    EQUAL("="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    BETWEEN("between");

    private final String label;

    SortTest(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** A number has no beginning. */
    public static List<SortTest> choicesFor(ValueType type) {
        return Stream.of(values()).filter(test -> test.forType(type) == test).toList();
    }

    public SortTest forType(ValueType type) {
        return this == BEGINS_WITH && type == ValueType.N ? EQUAL : this;
    }
}
