package dev.keyloom.run.plan;

/**
 * The condition on one key attribute, with its parameters by name.
 *
 * @param test such as "=" or "begins with"
 * @param value such as "USER#{username}"
 */
public record KeyText(String key, String test, String value) {
    static final String EQUALS = "=";
    static final String BEGINS_WITH = "begins with";

    /** "SK begins with PHOTO#". */
    public String whole() {
        return key + " " + test + " " + value;
    }

    /** "PHOTO#…", for where the key's name is known. */
    public String brief() {
        return switch (test) {
            case EQUALS -> value;
            case BEGINS_WITH -> value + "…";
            default -> test + " " + value;
        };
    }
}
