package dev.keyloom.model.pattern;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * Requests that are sent together.
 *
 * @param atomic whether it is a transaction. A batch is cut into as many calls as the service's limits need
 * @param token whether the caller sends a request token, so that a retry is not applied twice
 */
@RecordBuilder
public record RequestGroup(
        boolean atomic, boolean token, List<Request> members, String description, String each, String when)
        implements Step, RequestGroupBuilder.With {
    public RequestGroup {
        members = List.copyOf(members);
    }

    public static RequestGroup transaction(List<Request> members) {
        return new RequestGroup(true, false, members, "", "", "");
    }

    public static RequestGroup batch(List<Request> members) {
        return transaction(members).withAtomic(false);
    }
}
