package dev.keyloom.store.wire;

import dev.keyloom.store.dynamo.api.Reply;
import java.time.Duration;
import java.time.Instant;

/**
 * One request that an endpoint has answered.
 *
 * @param operation such as "GetItem"; empty for one that was refused before it was read
 * @param request its JSON
 */
public record Exchange(Instant time, Duration took, String operation, byte[] request, Reply reply) {}
