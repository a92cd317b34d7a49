package dev.keyloom.store.storage;

/** Keeps the pages of one committed state from being overwritten. It starts with one holder. */
interface Pin {
    /** Adds a holder, unless the last one has already let go. */
    boolean retain();

    void release();
}
