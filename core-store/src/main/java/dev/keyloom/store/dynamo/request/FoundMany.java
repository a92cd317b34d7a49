package dev.keyloom.store.dynamo.request;

import java.util.List;

/**
 * The answer to a batch or transaction of gets.
 *
 * @param found one answer for each get that was served, in the order asked
 * @param unprocessed the gets that a full batch left for another call
 */
public record FoundMany(List<Found> found, List<Get> unprocessed, Trace trace) {}
