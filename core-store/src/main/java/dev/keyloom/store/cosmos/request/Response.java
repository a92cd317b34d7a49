package dev.keyloom.store.cosmos.request;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.cost.RequestCharge;
import dev.keyloom.store.cosmos.error.Status;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link DocumentOperation}: the document as it was and as it is, each null if there is none. */
public record Response(
        Status status, @Nullable Document before, @Nullable Document document, RequestCharge charge) {}
