package dev.keyloom.ui.partitions;

import dev.keyloom.model.Key;
import dev.keyloom.run.Listing;
import dev.keyloom.run.Profile;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.session.Address;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows on screen, ready to draw.
 *
 * @param first the position of the first of them in the table or index
 */
record Rows(Source source, Key key, long total, long collections, long first, List<Row> rows) {
    static final Rows NONE = new Rows(Source.of(""), new Key(List.of(), List.of()), 0, 0, 0, List.of());

    /**
     * One item.
     *
     * @param cells the partition key, the sort key if there is one, then the other attributes
     */
    record Row(
            long position,
            Address address,
            Item tableKey,
            Profile.@Nullable Kind kind,
            List<Cell> cells,
            Listing.Group collection,
            boolean collides) {}

    /** One attribute, or with a null name a key of several attributes, which is not edited in place. The note says how long a list is. */
    record Cell(@Nullable String name, ValueType type, String text, String note) {
        Cell(@Nullable String name, ValueType type, String text) {
            this(name, type, text, "");
        }
    }

    /** How many cells of each row are keys. */
    int keyColumns() {
        return key.sort().isEmpty() ? 1 : 2;
    }

    int mostAttributes() {
        return rows.stream()
                .mapToInt(row -> row.cells().size() - keyColumns())
                .max()
                .orElse(0);
    }

    Optional<Row> at(long position) {
        return position >= first && position < first + rows.size()
                ? Optional.of(rows.get((int) (position - first)))
                : Optional.empty();
    }
}
