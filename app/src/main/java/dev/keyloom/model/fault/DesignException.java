package dev.keyloom.model.fault;

import static java.util.Objects.requireNonNull;

/** A part of the model that makes no sense yet. The message is for the user. The model still saves and opens. */
public final class DesignException extends RuntimeException {
    public DesignException(String reason) {
        // Half-typed designs make these by the hundred, and nobody reads their stack.
        super(reason, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
