package dev.keyloom.model.pattern;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a pattern is for, in terms of entities alone.
 *
 * @param entities one, or for a read a parent with its children
 * @param hop the relation that leads from each item that is read to the item that is wanted
 * @param attributes those that the caller needs; empty for all
 * @param consistent whether it must see the latest write
 */
@RecordBuilder
public record Intent(
        Kind kind,
        List<String> entities,
        String where,
        String orderBy,
        OptionalInt limit,
        Tally tally,
        String hop,
        List<String> attributes,
        boolean consistent,
        Assignments changes,
        String description)
        implements IntentBuilder.With {
    public enum Kind {
        READ,
        CREATE,
        UPDATE,
        UPSERT,
        DELETE
    }

    public Intent {
        entities = List.copyOf(entities);
        attributes = List.copyOf(attributes);
    }

    public static Intent to(Kind kind, List<String> entities) {
        return new Intent(
                kind, entities, "", "", OptionalInt.empty(), Tally.NONE, "", List.of(), false, Assignments.NONE, "");
    }

    /** An intent of another kind, with as much of this one as fits it. */
    public Intent as(Kind other) {
        if (other == Kind.READ && kind == Kind.READ) {
            return withChanges(Assignments.NONE);
        }
        return to(other, entities.stream().limit(1).toList())
                .withDescription(description)
                .withWhere(other == Kind.CREATE ? "" : where)
                .withChanges(
                        switch (other) {
                            case READ, DELETE -> Assignments.NONE;
                            case CREATE -> Assignments.NONE.withSet(changes.set());
                            case UPDATE, UPSERT -> changes;
                        });
    }
}
