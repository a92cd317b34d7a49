package dev.keyloom.store.storage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one write does to an item and to its index entries. Dialects price a write from it.
 *
 * @param indexes one element for each index of the table, in the layout's order
 */
public record Change(byte[] key, byte @Nullable [] before, byte @Nullable [] after, List<InIndex> indexes) {
    public record InIndex(Index index, List<Entry> before, List<Entry> after) {}

    static Change of(Layout layout, byte[] key, byte @Nullable [] before, byte @Nullable [] after) {
        var indexes = new ArrayList<InIndex>(layout.indexes().size());
        for (Index index : layout.indexes()) {
            indexes.add(new InIndex(
                    index,
                    before == null ? List.of() : index.entriesOf(key, before),
                    after == null ? List.of() : index.entriesOf(key, after)));
        }
        return new Change(key, before, after, indexes);
    }
}
