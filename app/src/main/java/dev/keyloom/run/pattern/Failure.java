package dev.keyloom.run.pattern;

import dev.keyloom.model.Wording;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.error.Status;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.syntax.RefusedException;
import java.util.List;

/**
 * Why a run ended early.
 *
 * @param kind the service's name for it without "Exception", or one of the two named here
 * @param reasons one for each action of a cancelled transaction
 * @param isAnswer whether the request was sound, and the data or a rule said no
 */
public record Failure(String kind, List<String> reasons, String message, boolean isAnswer) {
    /** The parameters or a new item break a declared rule, so no request was sent. */
    public static final String NOT_ALLOWED = "NotAllowed";

    /** A write needs a value from an earlier step, which found nothing. */
    public static final String NOT_FOUND = "NotFound";

    /** Carries a failure that no request caused out of a run. */
    static final class Stop extends RuntimeException {
        private final transient Failure failure;

        Stop(String kind, String message) {
            super(message, null, false, false);
            failure = new Failure(kind, List.of(), message, true);
        }

        Failure failure() {
            return failure;
        }
    }

    static Failure of(RefusedException refusal) {
        List<String> reasons = refusal instanceof TransactionCanceledException cancelled
                ? cancelled.reasons().stream()
                        .map(TransactionCanceledException.Reason::code)
                        .toList()
                : refusal instanceof CosmosException cosmos
                        ? cosmos.batch().stream().map(Status::serviceName).toList()
                        : List.of();
        return new Failure(
                refusal.serviceName().replace("Exception", ""),
                reasons,
                refusal instanceof TransactionCanceledException
                        ? "Cancelled, with the reasons " + String.join(", ", reasons)
                        : Wording.reason(refusal),
                refusal.isAnswer());
    }

    /** Whether an example that expects a failure by this name has got it. */
    public boolean isCalled(String name) {
        String bare = name.replace("Exception", "").replace("Cancelled", "Canceled");
        return kind.equalsIgnoreCase(bare) || reasons.stream().anyMatch(bare::equalsIgnoreCase);
    }
}
