package dev.keyloom.store.storage;

/** A key and the bytes stored under it. */
public record Entry(byte[] key, byte[] value) {}
