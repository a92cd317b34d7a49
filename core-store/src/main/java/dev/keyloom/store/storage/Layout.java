package dev.keyloom.store.storage;

import java.util.List;

/** All that the store knows of a table. A dialect supplies it, and gets it back with every snapshot. */
public interface Layout {
    String name();

    /** The bytes from which the dialect rebuilds this layout when a file is opened again. */
    byte[] definition();

    Partitioning partitioning();

    List<? extends Index> indexes();

    /** The size that an item or index entry adds to its collection. */
    int sizeOf(byte[] value);

    boolean logsChanges();
}
