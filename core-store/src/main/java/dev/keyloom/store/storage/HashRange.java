package dev.keyloom.store.storage;

import java.util.List;

/** One of some equal ranges of hashes, as a physical partition would hold it, with its largest collections first. */
public record HashRange(long collections, long items, long bytes, List<ItemCollection> largest) {}
