package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Trace;
import org.jspecify.annotations.Nullable;

/**
 * The service's answer to one request.
 *
 * @param body its JSON
 * @param table the table that the request named, if it named just one at its top, and otherwise empty
 * @param refusal null if it succeeded
 */
public record Reply(
        byte[] body, String table, Trace trace, @Nullable DynamoException refusal) {
    public static Reply refusing(DynamoException refusal) {
        return refusing(refusal, "");
    }

    static Reply refusing(DynamoException refusal, String table) {
        return new Reply(
                RequestJson.write(out -> Refusals.write(out, refusal)), table, Refusals.traceOf(refusal), refusal);
    }
}
