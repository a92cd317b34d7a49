package dev.keyloom.model;

/** The database whose dialect, limits and prices a model is held to. */
public enum Target {
    DYNAMODB("dynamodb", "DynamoDB");

    private final String id;
    private final String label;

    Target(String id, String label) {
        this.id = id;
        this.label = label;
    }

    /** Its name in files and in JSON output. */
    public String id() {
        return id;
    }

    public String label() {
        return label;
    }
}
