package dev.keyloom.store.storage;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table's change log.
 *
 * @param sequence rises by one with each change to the table, from 1
 * @param transaction the sequence of the first change that the same atomic write made to the table
 * @param automatic whether the database made it by itself, as when an item expires
 */
public record LoggedChange(
        long sequence,
        long transaction,
        Instant time,
        byte[] key,
        byte @Nullable [] before,
        byte @Nullable [] after,
        boolean automatic) {}
