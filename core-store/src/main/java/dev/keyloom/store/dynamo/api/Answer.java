package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.request.Trace;
import java.util.function.Consumer;

/** What an operation did, and the members of its reply. */
record Answer(Trace trace, Consumer<Output> members) {
    static final Answer EMPTY = of(_ -> {});

    /** For an operation that reads and writes no items. */
    static Answer of(Consumer<Output> members) {
        return new Answer(Trace.NONE, members);
    }
}
