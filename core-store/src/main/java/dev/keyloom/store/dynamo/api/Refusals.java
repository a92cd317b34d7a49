package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import java.util.List;

/** A refusal as the body of a reply. */
final class Refusals {
    private Refusals() {}

    static void write(Output out, DynamoException refusal) {
        ErrorType type = refusal.type();
        out.text("__type", namespaceOf(type) + "#" + type.serviceName())
                .text(messageMemberOf(type), refusal.getMessage());
        if (refusal instanceof ConditionFailedException failed) {
            out.item("Item", failed.item());
        } else if (refusal instanceof TransactionCanceledException cancelled) {
            out.structures("CancellationReasons", cancelled.reasons(), Refusals::write);
        }
    }

    static void write(Output out, TransactionCanceledException.Reason reason) {
        out.text("Code", reason.code()).text("Message", reason.message()).item("Item", reason.item());
    }

    /** A write that the data refused is still charged. */
    static Trace traceOf(DynamoException refusal) {
        return new Trace(0, 0, 0, 0, refusal.cost(), List.of());
    }

    private static String namespaceOf(ErrorType type) {
        return switch (type) {
            case VALIDATION -> "com.amazon.coral.validate";
            case SERIALIZATION, UNKNOWN_OPERATION, ACCESS_DENIED -> "com.amazon.coral.service";
            case THROTTLING -> "com.amazon.coral.availability";
            default -> "com.amazonaws.dynamodb.v20120810";
        };
    }

    private static String messageMemberOf(ErrorType type) {
        return switch (type) {
            case SERIALIZATION, ACCESS_DENIED, TRANSACTION_CANCELED, IDEMPOTENT_PARAMETER_MISMATCH -> "Message";
            default -> "message";
        };
    }
}
