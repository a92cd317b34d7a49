package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.TEXT;
import static dev.keyloom.store.dynamo.api.Shape.choice;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.stream.Stream;

/** GetItem, PutItem, UpdateItem and DeleteItem. */
record ItemOperations(Dynamo engine) {
    private static final Shape.Structure KEYED = Members.TABLE.required("Key", ATTRIBUTES);
    private static final Shape.Structure WRITE = Members.CAPACITY
            .with(Members.METRICS)
            .optional("ReturnValues", choice("ALL_NEW", "UPDATED_OLD", "ALL_OLD", "NONE", "UPDATED_NEW"))
            .with(Members.CONDITION)
            .with(Legacy.EXPECTED);

    List<Operation> all() {
        return List.of(
                Operation.onItems("GetItem", KEYED.with(Members.CAPACITY).with(Members.PROJECTION), this::get),
                Operation.onItems(
                        "PutItem",
                        Members.TABLE.required("Item", ATTRIBUTES).with(WRITE),
                        request -> write(request, ItemRequests.put(request))),
                Operation.onItems(
                        "DeleteItem", KEYED.with(WRITE), request -> write(request, ItemRequests.delete(request))),
                Operation.onItems(
                        "UpdateItem",
                        KEYED.with(WRITE)
                                .optional("UpdateExpression", TEXT)
                                .optional("AttributeUpdates", Legacy.UPDATES),
                        request -> write(request, ItemRequests.update(request))));
    }

    private Answer get(Input request) {
        Found found = engine.get(ItemRequests.get(request));
        return new Answer(
                found.trace(),
                out -> new Usage(engine, request)
                        .capacity(out.item("Item", found.item()), found.trace().cost()));
    }

    private Answer write(Input request, Write write) {
        String asked = request.text("ReturnValues", "NONE");
        Returning returning = asked.equals("NONE") ? Returning.NOTHING : Returning.valueOf(asked);
        if (returning != Returning.NOTHING && returning != Returning.ALL_OLD && !(write instanceof Write.UpdateItem)) {
            throw DynamoException.invalid("ReturnValues can only be ALL_OLD or NONE");
        }
        Written written = ItemRequests.hidingItemUnlessAsked(
                request,
                () -> write instanceof Write.UpdateItem update && Legacy.onlyDeletes(request)
                        ? updateIfPresent(update)
                        : engine.write(write));
        return new Answer(written.trace(), out -> {
            var usage = new Usage(engine, request);
            usage.capacity(
                    out.item("Attributes", returning.from(write, written)),
                    written.trace().cost());
            usage.collection(out, write);
        });
    }

    private Written updateIfPresent(Write.UpdateItem update) {
        Condition present = Condition.allOf(Stream.concat(
                        update.key().names().stream().limit(1).map(name -> new Condition.Exists(Path.of(name))),
                        Stream.of(update.condition()))
                .toList());
        try {
            return engine.write(new Write.UpdateItem(update.table(), update.key(), update.update(), present));
        } catch (ConditionFailedException failed) {
            if (failed.item() != null || !update.condition().test(Item.EMPTY)) {
                throw failed;
            }
            return new Written(update.table(), null, null, Refusals.traceOf(failed));
        }
    }
}
