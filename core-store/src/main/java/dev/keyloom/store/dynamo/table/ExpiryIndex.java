package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.Entry;
import dev.keyloom.store.storage.Index;
import dev.keyloom.store.storage.KeyRange;
import dev.keyloom.store.storage.Partitioning;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** The items that can expire, soonest first, so that a sweep reads only those that are due. No request can name it. */
public record ExpiryIndex(String attribute) implements Index {
    /** No user's index can have this name. */
    public static final String NAME = " expiry";

    /** The service takes an older time for a mistake, such as a number that is not in seconds. */
    private static final Duration OLDEST = Duration.ofDays(5 * 365 + 1);

    private static final byte[] ONE_COLLECTION =
            new KeyBytes().part(Value.of(0)).toArray();

    /** The entries of the items that have expired. */
    public static KeyRange dueAt(Instant now) {
        return new KeyRange(
                startOf(Value.of(now.minus(OLDEST).getEpochSecond())).toArray(),
                startOf(Value.of(now.getEpochSecond())).toArray());
    }

    /** The stored key of the item that an entry stands for. */
    public static byte[] itemKeyOf(byte[] entryKey) {
        return Arrays.copyOfRange(entryKey, KeyBytes.lengthOfParts(entryKey, 2), entryKey.length);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Partitioning partitioning() {
        return new HashPartitioning(1);
    }

    @Override
    public List<Entry> entriesOf(byte[] key, byte[] item) {
        return Item.fromStored(item).get(attribute) instanceof NumberValue seconds
                ? List.of(new Entry(startOf(seconds).raw(key).toArray(), Item.EMPTY.stored()))
                : List.of();
    }

    private static KeyBytes startOf(NumberValue seconds) {
        return new KeyBytes().raw(ONE_COLLECTION).part(seconds);
    }
}
