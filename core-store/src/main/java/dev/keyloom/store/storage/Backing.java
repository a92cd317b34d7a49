package dev.keyloom.store.storage;

/** Where trees live: in memory or in a file. Only the writer calls it. */
sealed interface Backing permits MemoryBacking, FileBacking {
    /** The tree of that name, empty if it is new. */
    Tree open(String name);

    void drop(Tree tree);

    /** Moves live pages out of sparse parts of a file now and then, and says whether it moved any. */
    boolean compactIfDue();

    /** Makes all changes so far durable, as one step, and keeps that state readable until the pin is released. */
    Pin commit();

    void close();

    /** Closes without saving what was changed since the last commit. */
    void abandon();
}
