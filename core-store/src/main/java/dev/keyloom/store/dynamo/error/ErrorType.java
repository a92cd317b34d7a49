package dev.keyloom.store.dynamo.error;

/** The kinds of refusal, by the names that the service gives them. */
public enum ErrorType {
    VALIDATION("ValidationException"),
    SERIALIZATION("SerializationException"),
    RESOURCE_NOT_FOUND("ResourceNotFoundException"),
    RESOURCE_IN_USE("ResourceInUseException"),
    CONDITIONAL_CHECK_FAILED("ConditionalCheckFailedException"),
    DUPLICATE_ITEM("DuplicateItemException"),
    TRANSACTION_CANCELED("TransactionCanceledException");

    private final String serviceName;

    ErrorType(String serviceName) {
        this.serviceName = serviceName;
    }

    public String serviceName() {
        return serviceName;
    }

    /** Whether the request was sound and the data said no. */
    public boolean isAnswer() {
        return this == CONDITIONAL_CHECK_FAILED || this == DUPLICATE_ITEM || this == TRANSACTION_CANCELED;
    }
}
