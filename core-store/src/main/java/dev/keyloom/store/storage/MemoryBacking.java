package dev.keyloom.store.storage;

import org.h2.mvstore.MVStore;

/** Trees in memory. Each has an MVStore of its own, so a dropped tree or a forgotten fork is ordinary garbage. */
enum MemoryBacking implements Backing, Pin {
    INSTANCE;

    /** A writable tree with the same entries: shared pages where it can, a full copy of a tree on file. */
    static Tree fork(Tree source) {
        if (!source.isOnFile()) {
            return source.copy();
        }
        Tree fork = INSTANCE.open("fork");
        fork.addAll(source, () -> {});
        return fork;
    }

    @Override
    public Tree open(String name) {
        return Tree.open(new MVStore.Builder().open(), name, null);
    }

    @Override
    public void drop(Tree tree) {}

    @Override
    public void adopt(Tree staged) {}

    @Override
    public Sorter sorter(int sharing) {
        return new Sorter(null, Long.MAX_VALUE);
    }

    @Override
    public boolean needsStaging(long bytes) {
        return false;
    }

    @Override
    public void relieve() {}

    @Override
    public void requireSound() {}

    @Override
    public boolean compactIfDue() {
        return false;
    }

    @Override
    public Pin commit() {
        return this;
    }

    @Override
    public void close() {}

    @Override
    public void abandon() {}

    @Override
    public boolean retain() {
        return true;
    }

    @Override
    public void release() {}
}
