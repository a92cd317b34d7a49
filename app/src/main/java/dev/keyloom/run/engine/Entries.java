package dev.keyloom.run.engine;

import dev.keyloom.model.Key;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.storage.HashRange;
import dev.keyloom.store.storage.ItemCollection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A table or index at one moment, in plain key order and by position. Close it soon. */
public interface Entries extends AutoCloseable {
    Key key();

    long size();

    long collectionCount();

    List<Browser.Row> rows(long first, int count);

    /** Where the item with this one's table key stands, if it is here. */
    OptionalLong positionOf(Item item);

    /** Where the first entry stands whose key starts with these texts. The last may be only a beginning. */
    OptionalLong seek(List<String> keyTexts);

    /** Some equal ranges of hashes, each with so many of its largest collections. */
    List<HashRange> survey(int ranges, int largest);

    /** Where a collection that was found earlier starts now. */
    OptionalLong positionOf(ItemCollection collection);

    @Override
    void close();

    /** As {@link #positionOf}, but only if the table's item equals this one in every attribute. */
    default OptionalLong positionOfExactly(Item item) {
        return positionOf(item).stream()
                .filter(position -> rows(position, 1).getFirst().item().equals(item))
                .findFirst();
    }

    /** Every item in key order, read a few at a time. */
    default Stream<Item> items() {
        int atOnce = 256;
        return LongStream.iterate(0, first -> first < size(), first -> first + atOnce)
                .boxed()
                .flatMap(first -> rows(first, atOnce).stream())
                .map(Browser.Row::item);
    }
}
