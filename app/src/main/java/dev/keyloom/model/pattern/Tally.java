package dev.keyloom.model.pattern;

/**
 * A number that is wanted in place of the items.
 *
 * @param sum the attribute to add up, if any
 */
public record Tally(boolean count, String sum) {
    public static final Tally NONE = new Tally(false, "");
    public static final Tally COUNT = new Tally(true, "");

    /** What later steps call the number. */
    public static final String TOTAL = "total";

    public static Tally sumOf(String attribute) {
        return new Tally(false, attribute);
    }

    public boolean isNone() {
        return equals(NONE);
    }
}
