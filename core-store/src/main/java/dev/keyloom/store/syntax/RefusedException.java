package dev.keyloom.store.syntax;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A request that a database would refuse. Nothing was changed. */
public abstract class RefusedException extends RuntimeException {
    private final @Nullable Span span;

    protected RefusedException(String reason, @Nullable Span span) {
        super(reason);
        this.span = span;
    }

    /** What the service calls this kind of refusal. */
    public abstract String serviceName();

    /** Whether the request was sound and the data said no. */
    public abstract boolean isAnswer();

    /** The stretch of a statement or expression that is at fault, if that is known. */
    public @Nullable Span span() {
        return span;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
