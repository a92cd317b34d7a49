package dev.keyloom.store.dynamo.request;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.value.Item;

/** A write to one item: alone, in a batch or in a transaction. */
public sealed interface Write {
    String table();

    Condition condition();

    /** The key of its item, or for a put the whole item. */
    default Item target() {
        return switch (this) {
            case PutItem put -> put.item();
            case UpdateItem update -> update.key();
            case DeleteItem delete -> delete.key();
            case ConditionCheck check -> check.key();
        };
    }

    /** Creates the item, or replaces it whole. */
    record PutItem(String table, Item item, Condition condition) implements Write {
        public PutItem(String table, Item item) {
            this(table, item, Condition.always());
        }
    }

    /** Changes the item, creating it from its key if it is missing. */
    record UpdateItem(String table, Item key, Update update, Condition condition) implements Write {}

    record DeleteItem(String table, Item key, Condition condition) implements Write {
        public DeleteItem(String table, Item key) {
            this(table, key, Condition.always());
        }
    }

    /** Changes nothing, and cancels its transaction unless the condition holds. */
    record ConditionCheck(String table, Item key, Condition condition) implements Write {}
}
