package dev.keyloom.run;

import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an operation gave.
 *
 * @param next where a read goes on, or null if it is complete
 * @param written what a write did to its fork of the sample
 */
public record Outcome(List<Item> items, Trace trace, int pages, Plan.@Nullable Position next, List<Written> written) {
    /** Several pages as one. */
    public static Outcome sum(List<Outcome> pages) {
        return new Outcome(
                pages.stream().flatMap(page -> page.items().stream()).toList(),
                Trace.sum(pages.stream().map(Outcome::trace).toList()),
                pages.stream().mapToInt(Outcome::pages).sum(),
                pages.getLast().next(),
                pages.stream().flatMap(page -> page.written().stream()).toList());
    }

    /** How many items a write left different from how it found them. */
    public long changedCount() {
        return countChanged(written);
    }

    public static long countChanged(List<Written> written) {
        return written.stream()
                .filter(write -> !Objects.equals(write.before(), write.after()))
                .count();
    }

    /** Every attribute that the items have, in the order met. */
    public List<String> columns() {
        return items.stream().flatMap(item -> item.names().stream()).distinct().toList();
    }
}
