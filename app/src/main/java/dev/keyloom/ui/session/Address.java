package dev.keyloom.ui.session;

import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;

/** Something that can be selected. The inspector shows it, and every view marks it. */
public sealed interface Address {
    record WholeModel() implements Address {}

    /** A table, or one of its indexes. */
    record OfSource(Source source) implements Address {}

    record OfItem(String table, Item item) implements Address {}

    /** An item that is being written, starting from some attributes. */
    record NewItem(String table, Item start) implements Address {}

    /** What the Playground last ran, or is about to. */
    record OfRun() implements Address {}
}
