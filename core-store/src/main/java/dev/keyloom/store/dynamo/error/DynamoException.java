package dev.keyloom.store.dynamo.error;

import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.store.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A request that DynamoDB would refuse. Nothing was changed. */
public class DynamoException extends RefusedException {
    static final String INVALID_PARAMETER = "One or more parameter values were invalid: ";

    private final ErrorType type;

    public DynamoException(ErrorType type, String reason) {
        this(type, reason, null);
    }

    private DynamoException(ErrorType type, String reason, @Nullable Span span) {
        super(reason, span);
        this.type = type;
    }

    public static DynamoException invalid(String reason) {
        return new DynamoException(ErrorType.VALIDATION, reason);
    }

    public static DynamoException invalid(String reason, Span place) {
        return new DynamoException(ErrorType.VALIDATION, reason, place);
    }

    public static DynamoException invalidParameter(String reason) {
        return invalid(INVALID_PARAMETER + reason);
    }

    public static DynamoException duplicateItem() {
        return new DynamoException(ErrorType.DUPLICATE_ITEM, "Duplicate primary key exists in table");
    }

    /** The service's wording for a member that breaks a constraint of its API model. */
    public static DynamoException constraint(Object value, String member, String rule) {
        return invalid("1 validation error detected: Value '%s' at '%s' failed to satisfy constraint: Member must %s"
                .formatted(value, member, rule));
    }

    /** This refusal, placed in the text that caused it, unless it already has a place. */
    public DynamoException at(Span place) {
        return span() == null ? new DynamoException(type, getMessage(), place) : this;
    }

    /** This refusal with words before its message. */
    public DynamoException prefixed(String prefix) {
        return new DynamoException(type, prefix + getMessage(), span());
    }

    public ErrorType type() {
        return type;
    }

    /** What the request consumed although it was refused. */
    public Cost cost() {
        return Cost.NONE;
    }

    @Override
    public String serviceName() {
        return type.serviceName();
    }

    @Override
    public boolean isAnswer() {
        return type.isAnswer();
    }
}
