package dev.keyloom.store.storage;

import java.util.Optional;

/** Bytes of the caller's own, kept with the tables. No request can see them. */
public final class Notes {
    private static final String PREFIX = "note ";
    private final Store<?> store;

    public Notes(Store<?> store) {
        this.store = store;
    }

    public Optional<byte[]> get(String name) {
        try (Snapshot<?> snapshot = store.snapshot()) {
            return Optional.ofNullable(snapshot.note(PREFIX + name)).map(byte[]::clone);
        }
    }

    public void set(String name, byte[] note) {
        store.write(transaction -> {
            transaction.setNote(PREFIX + name, note.clone());
            return name;
        });
    }
}
