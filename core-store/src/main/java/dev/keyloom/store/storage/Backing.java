package dev.keyloom.store.storage;

/** Where trees live: in memory or in a file. Only the writer calls it. */
sealed interface Backing permits MemoryBacking, FileBacking {
    /** Starts the name of a tree that is being built. It is no part of the store until it is adopted. */
    String STAGED = "staged ";

    /** The tree of that name, empty if it is new. */
    Tree open(String name);

    void drop(Tree tree);

    /** Gives a staged tree its real name, which no other may still have. */
    void adopt(Tree staged);

    /** One of a number of sorters that are filled at the same time, and share the memory that there is for that. */
    Sorter sorter(int sharing);

    /** Whether so many bytes of changes are too much for one step, and must be staged. */
    boolean needsStaging(long bytes);

    /** Frees memory if it is time to. Call it only while every unfinished change is in a staged tree. */
    void relieve();

    /** Moves live pages out of sparse parts of a file now and then, and says whether it moved any. */
    boolean compactIfDue();

    /** Refuses once a read has met damage. */
    void requireSound();

    /** Makes all changes so far outlast the process, as one step, and keeps that state readable until the pin is released. */
    Pin commit();

    void close();

    /** Closes without saving what was changed since the last commit. */
    void abandon();
}
