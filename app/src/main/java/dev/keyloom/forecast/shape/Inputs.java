package dev.keyloom.forecast.shape;

/** The words for each input that a forecast can lack. */
public final class Inputs {
    public static final String HORIZON = "the months to the horizon";

    private Inputs() {}

    public static String countOf(String entity) {
        return "the count of " + entity;
    }

    public static String sizeOf(String entity) {
        return "the size of " + entity;
    }

    public static String valuesOf(String entity, String attribute) {
        return "the values of " + entity + "." + attribute;
    }

    public static String rateOf(String pattern) {
        return "the rate of " + pattern;
    }
}
