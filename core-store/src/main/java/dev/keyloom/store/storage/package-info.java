/**
 * Partitioned tables of opaque bytes on MVStore, under every dialect.
 *
 * <p>Items lie in plain key order, so an item collection is one key range and a position is one tree descent. A
 * directory lists the collections in hash order with their counts and bytes, and serves scans. Arrays are shared by
 * reference: nobody may change one after handing it over or receiving it.
 */
@NullMarked
package dev.keyloom.store.storage;

import org.jspecify.annotations.NullMarked;
