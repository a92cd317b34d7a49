package dev.keyloom.store.storage;

/** Walks entries without making an object for each. It starts before the first one. */
public interface Cursor {
    /** Moves on, and says whether there was an entry to move to. */
    boolean next();

    byte[] key();

    byte[] value();
}
