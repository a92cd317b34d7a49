package dev.keyloom.model.pattern;

import java.util.List;
import java.util.function.UnaryOperator;

/** One part of a pattern's work. Steps run in order, and the first that fails ends the run. */
public sealed interface Step permits Request, RequestGroup, Statement {
    /** The earlier result that it is repeated over, once for each item; empty to run once. */
    String each();

    /** What must hold, of parameters and earlier results, for it to run at all; empty for always. */
    String when();

    default List<Request> requests() {
        return switch (this) {
            case Request request -> List.of(request);
            case RequestGroup group -> group.members();
            case Statement _ -> List.of();
        };
    }

    default Step withEachRequest(UnaryOperator<Request> change) {
        return switch (this) {
            case Request request -> change.apply(request);
            case RequestGroup group ->
                group.withMembers(group.members().stream().map(change).toList());
            case Statement _ -> this;
        };
    }
}
