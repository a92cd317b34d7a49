package dev.keyloom.store.cosmos;

import dev.keyloom.store.cosmos.error.CosmosException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/**
 * Where a query goes on.
 *
 * @param way which of its ways to find documents it has taken
 * @param position the document to start at, in the terms of that way
 * @param taken how many results of that document have been given
 * @param passed how many results have been given or skipped in all
 */
record Continuation(int way, byte[] position, int taken, long passed) {
    static Continuation start(int way) {
        return new Continuation(way, new byte[0], 0, 0);
    }

    static Continuation parse(String text) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
            int way = bytes.getInt();
            int taken = bytes.getInt();
            long passed = bytes.getLong();
            if (taken < 0 || passed < 0) {
                throw foreign();
            }
            return new Continuation(
                    way, Arrays.copyOfRange(bytes.array(), bytes.position(), bytes.limit()), taken, passed);
        } catch (IllegalArgumentException | BufferUnderflowException _) {
            throw foreign();
        }
    }

    static CosmosException foreign() {
        return CosmosException.invalid("The continuation is not one of this query's");
    }

    String text() {
        return Base64.getUrlEncoder()
                .encodeToString(ByteBuffer.allocate(16 + position.length)
                        .putInt(way)
                        .putInt(taken)
                        .putLong(passed)
                        .put(position)
                        .array());
    }
}
