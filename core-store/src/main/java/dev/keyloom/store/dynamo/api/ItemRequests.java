package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import java.util.function.Supplier;

/** Reads the request for one item, whether it stands alone or in a transaction. */
final class ItemRequests {
    private ItemRequests() {}

    static Get get(Input request) {
        Item key = request.item("Key");
        return new Get(request.table(), key, projection(request), request.flag("ConsistentRead", false));
    }

    static Projection projection(Input request) {
        return Clauses.read(request, Clauses.Form.GET, Clauses::projection);
    }

    static Write put(Input request) {
        return new Write.PutItem(request.table(), item(request), condition(request));
    }

    /** An item that is too large for any table is refused before its table is looked for. */
    static Item item(Input request) {
        Item item = request.item("Item");
        TableLayout.requireItemSize(item.size());
        return item;
    }

    static Write update(Input request) {
        Item key = request.item("Key");
        return Clauses.read(
                request,
                Clauses.Form.UPDATE,
                clauses -> new Write.UpdateItem(request.table(), key, clauses.update(), clauses.condition()));
    }

    static Write delete(Input request) {
        return new Write.DeleteItem(request.table(), request.item("Key"), condition(request));
    }

    static Write check(Input request) {
        return new Write.ConditionCheck(request.table(), request.item("Key"), condition(request));
    }

    /** A failed condition shows the item only to a request that asks for it. */
    static <T> T hidingItemUnlessAsked(Input request, Supplier<T> write) {
        try {
            return write.get();
        } catch (ConditionFailedException failed) {
            throw Members.returnsItemOnFailure(request) ? failed : new ConditionFailedException(null, failed.cost());
        }
    }

    private static Condition condition(Input request) {
        return Clauses.read(request, Clauses.Form.PUT, Clauses::condition);
    }
}
