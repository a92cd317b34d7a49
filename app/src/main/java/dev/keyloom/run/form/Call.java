package dev.keyloom.run.form;

import dev.keyloom.run.Operation;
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
    TRANSACT_WRITE("TransactWriteItems", Operation.Grouping.TRANSACTION);

    private final String label;
    private final Operation.Grouping grouping;

    Call(String label, Operation.Grouping grouping) {
        this.label = label;
        this.grouping = grouping;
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
