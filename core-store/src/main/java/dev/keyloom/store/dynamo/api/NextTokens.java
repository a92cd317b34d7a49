package dev.keyloom.store.dynamo.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Base64;
import java.util.LinkedHashMap;
import tools.jackson.databind.node.ObjectNode;

/** Where a statement goes on, as text that holds only for the same statement and parameters. */
final class NextTokens {
    private NextTokens() {}

    static String of(Plan.Position position, Input request) {
        var token = new LinkedHashMap<String, Value>();
        token.put("for", fingerprintOf(request));
        token.put("request", Value.of(position.request()));
        if (position.startAfter() instanceof Item key) {
            token.put("after", new MapValue(key.toMap()));
        }
        return Base64.getEncoder().encodeToString(Item.of(token).toString().getBytes(UTF_8));
    }

    static Plan.Position positionIn(Input request, Plan.Reads plan) {
        if (!request.has("NextToken")) {
            return Plan.Position.START;
        }
        Item token = decode(request.text("NextToken"));
        if (!fingerprintOf(request).equals(token.get("for"))
                || !(token.get("request") instanceof NumberValue(var number))
                || Integer.compareUnsigned(number.intValue(), plan.requests().size()) >= 0) {
            throw DynamoException.invalid("NextToken does not match request");
        }
        return new Plan.Position(
                number.intValue(), token.get("after") instanceof MapValue(var key) ? Item.of(key) : null);
    }

    private static Item decode(String token) {
        try {
            return JsonText.parse(new String(BinaryValue.parse(token).bytes(), UTF_8), DynamoJson::readItem);
        } catch (DynamoException _) {
            throw DynamoException.invalid("Invalid NextToken");
        }
    }

    private static Value fingerprintOf(Input request) {
        ObjectNode statement = ((ObjectNode) request.node()).deepCopy().retain("Statement", "Parameters");
        return new BinaryValue(RequestJson.fingerprint(statement));
    }
}
