package dev.keyloom.store.cosmos.container;

import dev.keyloom.store.storage.Entry;
import dev.keyloom.store.storage.Index;
import dev.keyloom.store.storage.Partitioning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An index whose entries are some bytes and then a document's key, with no value. Nobody browses it by collection. */
public sealed interface KeyIndex extends Index permits PropertyIndex, UniqueIndex, WriteOrder, ExpiryOrder {
    /** What stands before the document's key in each of its entries. */
    List<byte[]> prefixesOf(byte[] key, Document document);

    @Override
    default Partitioning partitioning() {
        return new KeyHashing(0);
    }

    @Override
    default List<Entry> entriesOf(byte[] key, byte[] item) {
        byte[] nothing = {};
        var entries = new ArrayList<Entry>();
        for (byte[] prefix : prefixesOf(key, Document.fromStored(item))) {
            byte[] entry = Arrays.copyOf(prefix, prefix.length + key.length);
            System.arraycopy(key, 0, entry, prefix.length, key.length);
            entries.add(new Entry(entry, nothing));
        }
        return entries;
    }
}
