package dev.keyloom.run;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Key;
import dev.keyloom.model.Problem;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.ItemCollection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A table or index by position, for showing to a person. Items that could not be loaded because their key was taken
 * stand right beneath the one that has it, so that none is out of sight.
 */
public final class Listing implements AutoCloseable {
    /**
     * One line.
     *
     * @param entry what the table or index holds of the item
     * @param collides whether another item has the same key
     */
    public record Row(long position, Item entry, SampleItem origin, Group collection, boolean collides) {}

    /** An item collection: where it starts, how many lines it has, and the size of what is loaded. */
    public record Group(long position, long count, long bytes) {}

    /** An item that is not loaded, and the engine's position of the one that has its key. */
    record Twin(Item item, long of) {}

    private final Entries browser;
    private final LoadedTable table;
    private final List<Twin> twins;

    Listing(Entries browser, LoadedTable table, List<Twin> twins) {
        this.browser = browser;
        this.table = table;
        this.twins = twins;
    }

    static List<Twin> twinsOf(LoadedTable table, Entries browser) {
        return table.problems().stream()
                .filter(Problem::isCollision)
                .map(problem -> requireNonNull(problem.item()))
                .map(item -> new Twin(item, browser.positionOf(item).orElseThrow()))
                .sorted(Comparator.comparingLong(Twin::of))
                .toList();
    }

    public Key key() {
        return browser.key();
    }

    public long size() {
        return browser.size() + twins.size();
    }

    public long collectionCount() {
        return browser.collectionCount();
    }

    public List<Row> rows(long first, int count) {
        // So many twins are listed above the first row that is wanted.
        int twin = firstWhere(i -> twins.get(i).of() + i + 1 >= first);
        var rows = new ArrayList<Row>();
        for (Browser.Row row : browser.rows(Math.max(0, first - twin - 1), count + 1)) {
            int from = twinsBefore(row.position());
            int to = twinsBefore(row.position() + 1);
            Group group = withTwins(row.collection());
            long own = row.position() + from;
            for (long position = Math.max(own, first); position <= own + to - from && rows.size() < count; position++) {
                Item item = position == own
                        ? row.item()
                        : twins.get((int) (from + position - own - 1)).item();
                rows.add(
                        position == own
                                ? new Row(position, row.entry(), table.trace(item), group, to > from)
                                : new Row(position, item, table.rendering().originOf(item), group, true));
            }
        }
        return rows;
    }

    /** Where the loaded item with this one's table key stands. */
    public OptionalLong positionOfKey(Item item) {
        return listed(browser.positionOf(item));
    }

    /** Where this very item stands. */
    public OptionalLong positionOf(SampleItem item) {
        return IntStream.range(0, twins.size())
                .filter(i -> table.rendering().originOf(twins.get(i).item()).equals(item))
                .mapToLong(i -> twins.get(i).of() + i + 1)
                .findFirst()
                .stream()
                .boxed()
                .findFirst()
                .map(OptionalLong::of)
                .orElseGet(() -> listed(browser.positionOfExactly(item.item())));
    }

    /** Where the first entry stands whose key starts with these texts. */
    public OptionalLong seek(List<String> keyTexts) {
        return listed(browser.seek(keyTexts));
    }

    @Override
    public void close() {
        browser.close();
    }

    private OptionalLong listed(OptionalLong inEngine) {
        return inEngine.stream()
                .map(position -> position + twinsBefore(position))
                .findFirst();
    }

    private Group withTwins(ItemCollection collection) {
        int before = twinsBefore(collection.position());
        return new Group(
                collection.position() + before,
                collection.count() + twinsBefore(collection.position() + collection.count()) - before,
                collection.bytes());
    }

    private int twinsBefore(long inEngine) {
        return firstWhere(i -> twins.get(i).of() >= inEngine);
    }

    /** The first twin that passes a test which all later ones pass too, or their number. */
    private int firstWhere(IntPredicate test) {
        int low = 0;
        for (int high = twins.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
