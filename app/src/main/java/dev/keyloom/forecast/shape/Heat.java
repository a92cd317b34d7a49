package dev.keyloom.forecast.shape;

/**
 * The key that gets most of a request's traffic.
 *
 * @param share of the requests
 * @param alike how many keys get as much, as the shards of one counter do
 */
public record Heat(String key, double share, int alike) {}
