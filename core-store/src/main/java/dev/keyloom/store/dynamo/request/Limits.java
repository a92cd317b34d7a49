package dev.keyloom.store.dynamo.request;

/** How much one request may ask for. */
public final class Limits {
    public static final int BATCH_KEYS = 100;
    public static final int BATCH_WRITES = 25;
    public static final int TRANSACTION_ACTIONS = 100;
    public static final int PAGE_BYTES = 1 << 20;

    private Limits() {}
}
