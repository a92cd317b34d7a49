package dev.keyloom.run.form;

import dev.keyloom.model.Target;
import dev.keyloom.run.engine.Operation;
import java.util.EnumSet;
import java.util.List;

/** The calls that the form can make. */
public enum Call {
    QUERY("Query", Operation.Grouping.ALONE),
    SCAN("Scan", Operation.Grouping.ALONE),
    GET_ITEM("GetItem", Operation.Grouping.ALONE),
    PUT_ITEM("PutItem", Operation.Grouping.ALONE),
    UPDATE_ITEM("UpdateItem", Operation.Grouping.ALONE),
    DELETE_ITEM("DeleteItem", Operation.Grouping.ALONE),
    BATCH_GET("BatchGetItem", Operation.Grouping.BATCH),
    BATCH_WRITE("BatchWriteItem", Operation.Grouping.BATCH),
    TRANSACT_GET("TransactGetItems", Operation.Grouping.TRANSACTION),
    TRANSACT_WRITE("TransactWriteItems", Operation.Grouping.TRANSACTION),
    // Those of Cosmos DB.
    SQL("Query", Operation.Grouping.ALONE),
    POINT_READ("Point read", Operation.Grouping.ALONE),
    CREATE("Create", Operation.Grouping.ALONE),
    REPLACE("Replace", Operation.Grouping.ALONE),
    UPSERT("Upsert", Operation.Grouping.ALONE),
    PATCH("Patch", Operation.Grouping.ALONE),
    DELETE("Delete", Operation.Grouping.ALONE),
    TRANSACTIONAL_BATCH("Transactional batch", Operation.Grouping.TRANSACTION);

    private final String label;
    private final Operation.Grouping grouping;

    Call(String label, Operation.Grouping grouping) {
        this.label = label;
        this.grouping = grouping;
    }

    public static List<Call> allOf(Target target) {
        return List.copyOf(
                target == Target.COSMOS
                        ? EnumSet.range(SQL, TRANSACTIONAL_BATCH)
                        : EnumSet.range(QUERY, TRANSACT_WRITE));
    }

    public String label() {
        return label;
    }

    public boolean hasManyActions() {
        return grouping != Operation.Grouping.ALONE;
    }

    /** What its actions can be. */
    public List<Verb> verbs() {
        return switch (this) {
            case QUERY -> List.of(Verb.QUERY);
            case SCAN -> List.of(Verb.SCAN);
            case GET_ITEM, BATCH_GET, TRANSACT_GET -> List.of(Verb.GET);
            case PUT_ITEM -> List.of(Verb.PUT);
            case UPDATE_ITEM -> List.of(Verb.UPDATE);
            case DELETE_ITEM -> List.of(Verb.DELETE);
            case BATCH_WRITE -> List.of(Verb.PUT, Verb.DELETE);
            case TRANSACT_WRITE -> List.of(Verb.UPDATE, Verb.PUT, Verb.DELETE, Verb.CHECK);
            case SQL -> List.of(Verb.SQL);
            case POINT_READ -> List.of(Verb.READ);
            case CREATE -> List.of(Verb.CREATE);
            case REPLACE -> List.of(Verb.REPLACE);
            case UPSERT -> List.of(Verb.UPSERT);
            case PATCH -> List.of(Verb.PATCH);
            case DELETE -> List.of(Verb.REMOVE);
            case TRANSACTIONAL_BATCH ->
                List.of(Verb.CREATE, Verb.REPLACE, Verb.UPSERT, Verb.PATCH, Verb.REMOVE, Verb.READ);
        };
    }

    /** The fields that an action has in this call. */
    public List<Slot> slotsOf(Verb verb) {
        return verb.slots().stream()
                .filter(slot -> !(this == BATCH_WRITE && slot == Slot.CONDITION))
                .filter(slot -> !(this == TRANSACT_GET && slot == Slot.CONSISTENT))
                .toList();
    }

    Operation.Grouping grouping() {
        return grouping;
    }
}
