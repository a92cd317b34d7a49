package dev.keyloom.store.cosmos.value;

public record JsonNumber(double value) implements JsonValue {
    private static final double TWO_TO_THE_63 = 0x1p63;

    public JsonNumber {
        // A record tells the two zeros apart, and the service does not.
        value = value == 0 ? 0 : value;
    }

    /** Whether it is a signed 64-bit integer, as nearly as binary64 can say. */
    public boolean isInteger() {
        return value == Math.rint(value) && Math.abs(value) <= TWO_TO_THE_63;
    }

    public String text() {
        return isInteger() ? Long.toString((long) value) : Double.toString(value);
    }
}
