package dev.keyloom.run;

/** How much a table or index holds. */
public record Size(long items, long collections) {
    public static final Size NONE = new Size(0, 0);
}
