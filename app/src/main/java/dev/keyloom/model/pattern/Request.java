package dev.keyloom.model.pattern;

import dev.keyloom.model.expression.Bindings;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.OptionalInt;

/**
 * One request about an entity. Its keys come from the entity's templates.
 *
 * @param entities one, or for a query or scan all whose items are wanted
 * @param index the index that a query or scan reads; empty for the table
 * @param key a query's key condition as written, on the key attributes themselves; empty to derive it
 * @param given values for attributes that do not take the parameter of their own name
 * @param where what the items must meet. What the key can answer goes to the key
 * @param condition what a write's item must meet beforehand
 * @param sort an order that the caller puts the items in, after reading them all
 * @param segments into how many parallel parts a scan is cut
 * @param as the name of its result; empty for that of its entity
 */
@RecordBuilder
public record Request(
        Kind kind,
        List<String> entities,
        String description,
        String index,
        String key,
        Bindings given,
        String where,
        Assignments changes,
        String condition,
        boolean descending,
        String sort,
        OptionalInt limit,
        OptionalInt segments,
        Tally tally,
        List<String> attributes,
        boolean consistent,
        String each,
        String when,
        String as)
        implements Step, RequestBuilder.With {
    public enum Kind {
        GET("GetItem"),
        QUERY("Query"),
        SCAN("Scan"),
        PUT("PutItem"),
        UPDATE("UpdateItem"),
        DELETE("DeleteItem"),
        CHECK("ConditionCheck");

        private final String operation;

        Kind(String operation) {
            this.operation = operation;
        }

        /** What the service calls it. */
        public String operation() {
            return operation;
        }

        public boolean isRead() {
            return this == GET || isPaged();
        }

        public boolean isPaged() {
            return this == QUERY || this == SCAN;
        }
    }

    public Request {
        entities = List.copyOf(entities);
        attributes = List.copyOf(attributes);
    }

    public static Request to(Kind kind, String... entities) {
        return new Request(
                kind,
                List.of(entities),
                "",
                "",
                "",
                Bindings.NONE,
                "",
                Assignments.NONE,
                "",
                false,
                "",
                OptionalInt.empty(),
                OptionalInt.empty(),
                Tally.NONE,
                List.of(),
                false,
                "",
                "",
                "");
    }

    /** A request of another kind, with as much of this one as fits it. */
    public Request into(Kind other) {
        Request common = to(other)
                .withEntities(entities.stream()
                        .limit(other.isPaged() ? entities.size() : 1)
                        .toList())
                .withDescription(description)
                .withGiven(given)
                .withEach(each)
                .withWhen(when);
        Request read = common.withWhere(where)
                .withSort(sort)
                .withTally(tally)
                .withAttributes(attributes)
                .withConsistent(consistent)
                .withAs(as);
        return switch (other) {
            case GET -> read;
            case QUERY -> read.withIndex(index).withLimit(limit).withKey(key).withDescending(descending);
            case SCAN -> read.withIndex(index).withLimit(limit).withSegments(segments);
            case PUT -> common.withCondition(condition);
            case UPDATE -> common.withWhere(where).withCondition(condition).withChanges(changes);
            case DELETE, CHECK -> common.withWhere(where).withCondition(condition);
        };
    }

    /** What later steps call the items that it reads. */
    public String resultName() {
        return as.isEmpty() && !entities.isEmpty() ? entities.getFirst() : as;
    }
}
