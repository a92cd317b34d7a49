package dev.keyloom.model;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.syntax.RefusedException;

/** An edit that cannot be made. The message is for the user, and the model is as it was. */
public final class EditRefusedException extends RuntimeException {
    public EditRefusedException(String reason) {
        super(reason);
    }

    public EditRefusedException(RefusedException refusal) {
        this(Wording.reason(refusal));
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
