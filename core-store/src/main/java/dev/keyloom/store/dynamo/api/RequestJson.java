package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.JsonText;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON of requests and replies, within bounds that keep a hostile body from taking the heap or the stack. */
final class RequestJson {
    /** Half a million values, which take about 130 MB once they are read. */
    private static final int MAX_TOKENS = 2_000_000;

    /** An item's 32 levels take two each, inside at most six of the request's own. */
    private static final int MAX_DEPTH = 200;

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNameLength(JsonText.MAX_NAME_LENGTH)
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private RequestJson() {}

    static JsonNode read(byte[] body) {
        try {
            JsonNode request = MAPPER.readTree(body);
            if (!request.isObject()) {
                throw new DynamoException(ErrorType.SERIALIZATION, "The body of a request is one JSON object");
            }
            return request;
        } catch (StreamConstraintsException tooMuch) {
            throw DynamoException.invalid(
                    tooMuch.getOriginalMessage().contains("nesting depth")
                            ? DynamoJson.tooDeep().getMessage()
                            : "The request is too large: it has more than 2,000,000 JSON tokens, or a name, text or number that no item can hold");
        } catch (JacksonException malformed) {
            throw new DynamoException(ErrorType.SERIALIZATION, "Not valid JSON: " + JsonText.cause(malformed));
        }
    }

    static byte[] write(Consumer<Output> members) {
        var bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator json = MAPPER.tokenStreamFactory().createGenerator(ObjectWriteContext.empty(), bytes)) {
            new Output(json).structure(members);
        }
        return bytes.toByteArray();
    }

    /** The same for two values that differ only in the order of their members. */
    static byte[] fingerprint(JsonNode value) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(MAPPER.writeValueAsBytes(value));
        } catch (NoSuchAlgorithmException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
