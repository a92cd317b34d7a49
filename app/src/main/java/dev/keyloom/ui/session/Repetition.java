package dev.keyloom.ui.session;

/** How often Run makes a write, and the seed of the ids and shards that are made up for it. */
public record Repetition(int times, int seed) {
    static final Repetition ONCE = new Repetition(1, 0);
}
