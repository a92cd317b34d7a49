package dev.keyloom.store.dynamo.error;

/** A key attribute that is missing or of the wrong type. Unlike other faults of a request, it cancels a transaction. */
public final class KeyMismatchException extends DynamoException {
    private final boolean ofIndex;

    private KeyMismatchException(String reason, boolean ofIndex) {
        super(ErrorType.VALIDATION, reason);
        this.ofIndex = ofIndex;
    }

    public static KeyMismatchException inKey() {
        return new KeyMismatchException("The provided key element does not match the schema", false);
    }

    public static KeyMismatchException inItem(String reason) {
        return new KeyMismatchException(INVALID_PARAMETER + reason, false);
    }

    public static KeyMismatchException inIndexKey(String reason) {
        return new KeyMismatchException(INVALID_PARAMETER + reason, true);
    }

    public boolean isOfIndex() {
        return ofIndex;
    }
}
