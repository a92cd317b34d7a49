package dev.keyloom.ui.partitions;

/** How closely Partitions looks. */
public enum Zoom {
    ITEMS("Items"),
    BY_KEY("Collapsed"),
    BY_SIZE("By size"),
    MAP("Map");

    private final String label;

    Zoom(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
