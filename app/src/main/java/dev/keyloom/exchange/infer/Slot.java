package dev.keyloom.exchange.infer;

import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that a kind's keys are made from.
 *
 * @param name its attribute; for one that lives only in keys, a stand-in until it is named
 * @param key the first key that has it
 * @param labels those that stand right before it there
 * @param suggestion what the file calls it; empty if nothing
 * @param values one for each item of the kind, null where the item has none
 */
record Slot(
        String name, boolean stored, String key, List<String> labels, String suggestion, List<@Nullable Value> values) {
    /** The nearest label, without case or punctuation; empty if there is none. */
    String label() {
        return labels.isEmpty() ? "" : Words.bare(labels.getLast());
    }

    Stream<Value> present() {
        return values.stream().filter(Objects::nonNull);
    }

    /** A slot that is called as its key is that key, and so is stored. */
    Slot named(String other) {
        return new Slot(other, stored || other.equals(key), key, labels, suggestion, values);
    }

    Slot suggesting(String other) {
        return new Slot(name, stored, key, labels, other, values);
    }
}
