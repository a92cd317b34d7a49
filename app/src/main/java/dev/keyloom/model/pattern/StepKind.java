package dev.keyloom.model.pattern;

import java.util.List;
import java.util.stream.Stream;

/** What a step can be made into. */
public enum StepKind {
    GET,
    QUERY,
    SCAN,
    PUT,
    UPDATE,
    DELETE,
    TRANSACTION,
    BATCH,
    STATEMENT;

    /** A check stands only in a transaction, and so counts as one. */
    public static StepKind of(Step step) {
        return switch (step) {
            case Request request ->
                request.kind() == Request.Kind.CHECK
                        ? TRANSACTION
                        : valueOf(request.kind().name());
            case RequestGroup group -> group.atomic() ? TRANSACTION : BATCH;
            case Statement _ -> STATEMENT;
        };
    }

    /** A step of this kind with as much of another as fits it. The other actions of a group follow it as steps of their own. */
    public List<Step> from(Step old, String entity) {
        if (!(old instanceof RequestGroup group) || this == TRANSACTION || this == BATCH) {
            return List.of(first(old, entity));
        }
        List<Step> apart = group.members().stream()
                .<Step>map(member -> member.withEach(member.each().isEmpty() ? group.each() : member.each())
                        .withWhen(
                                group.when().isEmpty() || member.when().isEmpty()
                                        ? group.when() + member.when()
                                        : "(%s) and (%s)".formatted(group.when(), member.when())))
                .toList();
        return Stream.concat(
                        Stream.of(first(apart.isEmpty() ? old : apart.getFirst(), entity)),
                        apart.stream().skip(1))
                .toList();
    }

    private Step first(Step old, String entity) {
        List<Request> requests =
                old.requests().isEmpty() ? List.of(Request.to(Request.Kind.GET, entity)) : old.requests();
        return switch (this) {
            case GET, QUERY, SCAN, PUT, UPDATE, DELETE -> requests.getFirst().into(Request.Kind.valueOf(name()));
            case TRANSACTION, BATCH ->
                (old instanceof RequestGroup group
                                ? group
                                : RequestGroup.batch(requests.stream()
                                        .map(request ->
                                                request.kind().isPaged() ? request.into(Request.Kind.GET) : request)
                                        .toList()))
                        .withAtomic(this == TRANSACTION);
            case STATEMENT -> old instanceof Statement ? old : Statement.of("");
        };
    }
}
