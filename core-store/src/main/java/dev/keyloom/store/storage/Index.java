package dev.keyloom.store.storage;

import java.util.List;

/** A secondary index. When a table is altered, an index that still {@code equals} its old self keeps its entries. */
public interface Index {
    String name();

    Partitioning partitioning();

    /** None, one or many entries. Their keys must differ from those of every other item. */
    List<Entry> entriesOf(byte[] key, byte[] item);
}
