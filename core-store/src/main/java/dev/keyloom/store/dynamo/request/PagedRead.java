package dev.keyloom.store.dynamo.request;

/** A read whose answer comes in pages. */
public sealed interface PagedRead permits Query, Scan {
    Source source();

    ReadOptions options();

    PagedRead with(ReadOptions options);
}
