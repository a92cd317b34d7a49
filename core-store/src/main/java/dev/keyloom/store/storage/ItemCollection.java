package dev.keyloom.store.storage;

/**
 * The items that share a partition key.
 *
 * @param position where its first item stands in key order
 */
public record ItemCollection(byte[] partition, long position, long count, long bytes) {}
