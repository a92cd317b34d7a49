package dev.keyloom.run.engine;

import dev.keyloom.model.ItemChange;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * What an operation gave.
 *
 * @param json what Cosmos DB gave for each of the items: a document with its system properties, or any other value
 * @param next the operation that reads on, or null if it is complete
 */
public record Outcome(
        List<Item> items,
        List<JsonValue> json,
        Trace trace,
        int pages,
        @Nullable Operation next,
        List<ItemChange> written) {
    /** The attribute under which an item shows a result that is no object. */
    public static final String BARE_VALUE = "$1";

    /** Several pages as one. */
    public static Outcome sum(List<Outcome> pages) {
        return new Outcome(
                pages.stream().flatMap(page -> page.items().stream()).toList(),
                pages.stream().flatMap(page -> page.json().stream()).toList(),
                Trace.sum(pages.stream().map(Outcome::trace).toList()),
                pages.stream().mapToInt(Outcome::pages).sum(),
                pages.getLast().next(),
                pages.stream().flatMap(page -> page.written().stream()).toList());
    }

    public static Outcome refused(Cost cost) {
        return new Outcome(List.of(), List.of(), Trace.costing(cost), 1, null, List.of());
    }

    public Outcome withTrace(Trace other) {
        return new Outcome(items, json, other, pages, next, written);
    }

    /** How many items a write left different from how it found them. */
    public long changedCount() {
        return written.stream().filter(ItemChange::changesAnything).count();
    }

    /** Whether each result stands for one item that was read, as it does not after a join, a grouping or an aggregate. */
    public boolean hasRowPerItem() {
        return trace.visits().stream().filter(Trace.Visit::returned).count() == items.size();
    }

    /** Every attribute that the items have, in the order met. */
    public List<String> columns() {
        return items.stream().flatMap(item -> item.names().stream()).distinct().toList();
    }

    /** Writes one of its results as the database gave it. */
    public void write(JsonGenerator out, int position) {
        if (json.isEmpty()) {
            PlainJson.write(out, items.get(position));
        } else {
            JsonCodec.write(out, json.get(position));
        }
    }
}
