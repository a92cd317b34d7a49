package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.value.Item;
import org.jspecify.annotations.Nullable;

/** A write whose condition did not hold. It is still charged. */
public final class ConditionFailedException extends DynamoException {
    private final transient @Nullable Item item;
    private final transient Cost cost;

    public ConditionFailedException(@Nullable Item item, Cost cost) {
        super(ErrorType.CONDITIONAL_CHECK_FAILED, "The conditional request failed");
        this.item = item;
        this.cost = cost;
    }

    /** The item that the condition saw, or null if there was none. */
    public @Nullable Item item() {
        return item;
    }

    @Override
    public Cost cost() {
        return cost;
    }
}
