package dev.keyloom.model;

import dev.keyloom.store.dynamo.error.DynamoException;

/** An edit that cannot be made. The message is for the user, and the model is as it was. */
public final class EditRefusedException extends RuntimeException {
    public EditRefusedException(String reason) {
        super(reason);
    }

    EditRefusedException(DynamoException refusal) {
        super(Wording.reason(refusal), refusal);
    }
}
