package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.TEXT;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.structure;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.RequestToken;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;

/** TransactGetItems and TransactWriteItems. */
record TransactionOperations(Dynamo engine) {

    private static final String ACTIONS = "TransactItems";
    private static final List<String> KINDS = List.of("ConditionCheck", "Put", "Update", "Delete");
    private static final Shape.Structure KEYED = Members.TABLE.required("Key", ATTRIBUTES);

    private static final Shape.Structure GET = Members.CAPACITY.required(
            ACTIONS,
            list(
                    structure("TransactGetItem").required("Get", KEYED.with(Members.PROJECTION)),
                    1,
                    Limits.TRANSACTION_ACTIONS));

    private static final Shape ACTION = structure("TransactWriteItem")
            .optional("ConditionCheck", KEYED.with(Members.CONDITION).required("ConditionExpression", TEXT))
            .optional(
                    "Put",
                    Members.TABLE
                            .required("Item", ATTRIBUTES)
                            .with(Members.CONDITION)
                            .with(Legacy.EXPECTED))
            .optional("Update", KEYED.with(Members.CONDITION).required("UpdateExpression", TEXT))
            .optional("Delete", KEYED.with(Members.CONDITION).with(Legacy.EXPECTED));

    private static final Shape.Structure WRITE = Members.CAPACITY
            .with(Members.METRICS)
            .with(Members.TOKEN)
            .required(ACTIONS, list(ACTION, 1, Limits.TRANSACTION_ACTIONS));

    List<Operation> all() {
        return List.of(
                Operation.onItems("TransactGetItems", GET, this::get),
                Operation.onItems("TransactWriteItems", WRITE, this::write));
    }

    /**
     * Runs the writes that a member of a request stands for, only once if the request has a token.
     *
     * @param actions for each write, the structure that says whether a failed condition shows the item
     */
    static WrittenMany transact(Dynamo engine, List<Write> writes, Input request, String member, List<Input> actions) {
        try {
            return request.has("ClientRequestToken")
                    ? engine.transactWrite(
                            writes,
                            new RequestToken(
                                    member + " " + request.text("ClientRequestToken"),
                                    RequestJson.fingerprint(request.node().get(member))))
                    : engine.transactWrite(writes);
        } catch (TransactionCanceledException cancelled) {
            throw cancelled.withEachReason((position, reason) -> Members.returnsItemOnFailure(actions.get(position))
                    ? reason
                    : new TransactionCanceledException.Reason(reason.code(), reason.message(), null));
        }
    }

    private Answer get(Input request) {
        FoundMany answer = engine.transactGet(request.list(ACTIONS).stream()
                .map(action -> ItemRequests.get(action.structure("Get")))
                .toList());
        return new Answer(answer.trace(), out -> {
            // Unlike GetItem, it leaves out an item of which the projection finds nothing.
            out.structures(
                    "Responses",
                    answer.found(),
                    (_, found) -> out.item("Item", found.item() instanceof Item item && !item.isEmpty() ? item : null));
            new Usage(engine, request).capacities(out, answer.trace().cost(), true);
        });
    }

    private Answer write(Input request) {
        var actions = new ArrayList<Input>();
        var writes = new ArrayList<Write>();
        for (Input element : request.list(ACTIONS)) {
            List<String> kinds = KINDS.stream().filter(element::has).toList();
            if (kinds.size() != 1) {
                throw DynamoException.invalid("TransactItems can only contain one of Check, Put, Update or Delete");
            }
            Input action = element.structure(kinds.getFirst());
            actions.add(action);
            writes.add(
                    switch (kinds.getFirst()) {
                        case "Put" -> ItemRequests.put(action);
                        case "Update" -> ItemRequests.update(action);
                        case "Delete" -> ItemRequests.delete(action);
                        default -> ItemRequests.check(action);
                    });
        }
        WrittenMany answer = transact(engine, writes, request, ACTIONS, actions);
        return new Answer(answer.trace(), out -> {
            var usage = new Usage(engine, request);
            usage.capacities(out, answer.trace().cost(), true);
            usage.collections(out, writes);
        });
    }
}
