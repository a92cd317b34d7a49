package dev.keyloom.store.dynamo.error;

/** The kinds of refusal, by the names that the service gives them. */
public enum ErrorType {
    VALIDATION("ValidationException"),
    SERIALIZATION("SerializationException"),
    RESOURCE_NOT_FOUND("ResourceNotFoundException"),
    RESOURCE_IN_USE("ResourceInUseException"),
    CONDITIONAL_CHECK_FAILED("ConditionalCheckFailedException"),
    DUPLICATE_ITEM("DuplicateItemException"),
    TRANSACTION_CANCELED("TransactionCanceledException"),
    IDEMPOTENT_PARAMETER_MISMATCH("IdempotentParameterMismatchException"),
    ITEM_COLLECTION_SIZE_LIMIT_EXCEEDED("ItemCollectionSizeLimitExceededException"),
    LIMIT_EXCEEDED("LimitExceededException"),
    TABLE_NOT_FOUND("TableNotFoundException"),
    EXPIRED_ITERATOR("ExpiredIteratorException"),
    TRIMMED_DATA_ACCESS("TrimmedDataAccessException"),
    ACCESS_DENIED("AccessDeniedException"),
    UNKNOWN_OPERATION("UnknownOperationException"),
    THROTTLING("ThrottlingException"),
    INTERNAL_SERVER_ERROR("InternalServerError");

    private final String serviceName;

    ErrorType(String serviceName) {
        this.serviceName = serviceName;
    }

    public String serviceName() {
        return serviceName;
    }

    /** What it is called where it is the fault of one member of a batch or transaction. */
    public String memberCode() {
        return this == VALIDATION ? "ValidationError" : serviceName.replace("Exception", "");
    }

    /** Whether the request was sound and the data said no. */
    public boolean isAnswer() {
        return this == CONDITIONAL_CHECK_FAILED || this == DUPLICATE_ITEM || this == TRANSACTION_CANCELED;
    }
}
