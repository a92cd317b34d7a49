package dev.keyloom.store.dynamo.request;

/**
 * Makes a transaction safe to send again: for ten minutes, the same one succeeds without a second effect.
 *
 * @param fingerprint tells the request from any other that comes with the same name
 */
public record RequestToken(String name, byte[] fingerprint) {}
