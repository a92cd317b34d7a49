package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A transaction that the stored data did not allow. None of it was applied. */
public final class TransactionCanceledException extends DynamoException {
    /** Why one action could not go ahead; {@link #NONE} for an action that could. */
    public record Reason(
            String code, @Nullable String message, @Nullable Item item) {
        public static final Reason NONE = new Reason("None", null, null);

        public static Reason of(DynamoException refusal) {
            return refusal instanceof ConditionFailedException failed
                    ? new Reason("ConditionalCheckFailed", failed.getMessage(), failed.item())
                    : new Reason(refusal.type().memberCode(), refusal.getMessage(), null);
        }
    }

    private final transient List<Reason> reasons;

    private final transient Cost cost;

    public TransactionCanceledException(List<Reason> reasons, Cost cost) {
        super(
                ErrorType.TRANSACTION_CANCELED,
                "Transaction cancelled, please refer cancellation reasons for specific reasons "
                        + reasons.stream().map(Reason::code).toList());
        this.reasons = List.copyOf(reasons);
        this.cost = cost;
    }

    /** What the attempt consumed: each action's units on its table. No index was written. */
    @Override
    public Cost cost() {
        return cost;
    }

    /** The same with the reasons that a function makes of each position and reason. */
    public TransactionCanceledException withEachReason(BiFunction<Integer, Reason, Reason> change) {
        return new TransactionCanceledException(
                IntStream.range(0, reasons.size())
                        .mapToObj(position -> change.apply(position, reasons.get(position)))
                        .toList(),
                cost);
    }

    /** One for each action, in the order asked. */
    public List<Reason> reasons() {
        return reasons;
    }
}
