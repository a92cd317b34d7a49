package dev.keyloom.store.dynamo.error;

/** A key attribute that is missing or of the wrong type. Unlike other faults of a request, it cancels a transaction. */
public final class KeyMismatchException extends DynamoException {
    private KeyMismatchException(String reason) {
        super(ErrorType.VALIDATION, reason);
    }

    public static KeyMismatchException inKey() {
        return new KeyMismatchException("The provided key element does not match the schema");
    }

    public static KeyMismatchException inItem(String reason) {
        return new KeyMismatchException(INVALID_PARAMETER + reason);
    }
}
