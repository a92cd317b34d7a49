package dev.keyloom.model;

/**
 * The members of an imported file that the model has no field for. They stay in the model file, and an export to the
 * same format puts them back.
 *
 * @param json one JSON object
 */
public record Kept(String json) {
    public static final Kept NOTHING = new Kept("{}");

    public boolean isEmpty() {
        return equals(NOTHING);
    }
}
