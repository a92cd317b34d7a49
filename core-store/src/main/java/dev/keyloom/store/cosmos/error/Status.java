package dev.keyloom.store.cosmos.error;

/** The HTTP statuses with which the service answers. */
public enum Status {
    OK(200, "OK"),
    CREATED(201, "Created"),
    NO_CONTENT(204, "NoContent"),
    NOT_MODIFIED(304, "NotModified"),
    BAD_REQUEST(400, "BadRequest"),
    FORBIDDEN(403, "Forbidden"),
    NOT_FOUND(404, "NotFound"),
    CONFLICT(409, "Conflict"),
    PRECONDITION_FAILED(412, "PreconditionFailed"),
    TOO_LARGE(413, "RequestEntityTooLarge"),
    FAILED_DEPENDENCY(424, "FailedDependency");

    private final int code;
    private final String serviceName;

    Status(int code, String serviceName) {
        this.code = code;
        this.serviceName = serviceName;
    }

    public int code() {
        return code;
    }

    public String serviceName() {
        return serviceName;
    }

    /** Whether the request was sound and the data said no. */
    public boolean isAnswer() {
        return this == NOT_FOUND || this == CONFLICT || this == PRECONDITION_FAILED;
    }
}
