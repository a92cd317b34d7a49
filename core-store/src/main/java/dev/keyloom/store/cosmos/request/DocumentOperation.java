package dev.keyloom.store.cosmos.request;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.value.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request about one document, alone or in a batch. An {@code ifMatch} is the ETag that the document must have, or null. */
public sealed interface DocumentOperation {
    record Read(DocumentKey key, @Nullable String ifMatch) implements DocumentOperation {
        public Read(DocumentKey key) {
            this(key, null);
        }
    }

    record Create(JsonObject body) implements DocumentOperation {}

    record Upsert(JsonObject body, @Nullable String ifMatch) implements DocumentOperation {}

    record Replace(JsonObject body, @Nullable String ifMatch) implements DocumentOperation {}

    /** The predicate is empty, or such as "FROM c WHERE c.stock > 0". */
    record Patch(
            DocumentKey key,
            List<PatchStep> steps,
            String predicate,
            @Nullable String ifMatch) implements DocumentOperation {
        public Patch(DocumentKey key, PatchStep... steps) {
            this(key, List.of(steps), "", null);
        }
    }

    record Delete(DocumentKey key, @Nullable String ifMatch) implements DocumentOperation {}

    default @Nullable String ifMatch() {
        return null;
    }

    /** Refuses a document without a sound key. */
    default DocumentKey keyIn(Container container) {
        return switch (this) {
            case Read read -> read.key();
            case Create create -> container.keyOf(create.body());
            case Upsert upsert -> container.keyOf(upsert.body());
            case Replace replace -> container.keyOf(replace.body());
            case Patch patch -> patch.key();
            case Delete delete -> delete.key();
        };
    }
}
