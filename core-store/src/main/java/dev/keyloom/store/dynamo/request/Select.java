package dev.keyloom.store.dynamo.request;

/** What a query or scan returns of each item. */
public enum Select {
    /** The projection if there is one; otherwise all that the table or index holds. */
    PROJECTED,
    /** Whole items, which a local index fetches from the table. */
    ALL_ATTRIBUTES,
    /** Only the number of matches, at the same cost. */
    COUNT
}
