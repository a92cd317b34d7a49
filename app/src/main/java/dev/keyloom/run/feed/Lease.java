package dev.keyloom.run.feed;

/** How far the handlers have come in a table's feed, and how many changes lie beyond that. */
public record Lease(String table, long place, long pending) {}
