package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.UNBOUNDED;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.map;
import static dev.keyloom.store.dynamo.api.Shape.structure;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** BatchGetItem and BatchWriteItem. */
record BatchOperations(Dynamo engine) {
    private static final String REQUESTS = "RequestItems";

    private static final Shape.Structure GET = Members.CAPACITY.required(
            REQUESTS,
            map(structure("KeysAndAttributes")
                    .required("Keys", list(ATTRIBUTES, 1, UNBOUNDED))
                    .with(Members.PROJECTION)));

    private static final Shape WRITE_REQUEST = structure("WriteRequest")
            .optional("PutRequest", structure("PutRequest").required("Item", ATTRIBUTES))
            .optional("DeleteRequest", structure("DeleteRequest").required("Key", ATTRIBUTES));

    private static final Shape.Structure WRITE =
            Members.CAPACITY.with(Members.METRICS).required(REQUESTS, map(list(WRITE_REQUEST, 1, Limits.BATCH_WRITES)));

    List<Operation> all() {
        return List.of(
                Operation.onItems("BatchGetItem", GET, this::get),
                Operation.onItems("BatchWriteItem", WRITE, this::write));
    }

    private Answer get(Input request) {
        var gets = new ArrayList<Get>();
        request.map(REQUESTS).forEach((table, wanted) -> {
            if (wanted.node().get("Keys").size() > Limits.BATCH_KEYS) {
                throw ShapeCheck.unquoted(
                        REQUESTS + "." + table + ".member.Keys",
                        "have length less than or equal to " + Limits.BATCH_KEYS);
            }
            Projection projection = ItemRequests.projection(wanted);
            wanted.list("Keys")
                    .forEach(key -> gets.add(new Get(
                            Arns.tableNameIn(table), key.asItem(), projection, wanted.flag("ConsistentRead", false))));
        });
        FoundMany answer = engine.batchGet(gets);
        return new Answer(answer.trace(), out -> {
            out.structure(
                    "Responses",
                    _ -> request.map(REQUESTS)
                            .keySet()
                            .forEach(table -> out.items(table, itemsOf(Arns.tableNameIn(table), gets, answer))));
            out.structure(
                    "UnprocessedKeys",
                    _ -> request.map(REQUESTS).forEach((table, wanted) -> unprocessed(out, table, wanted, answer)));
            new Usage(engine, request).capacities(out, answer.trace().cost(), false);
        });
    }

    private static List<Item> itemsOf(String table, List<Get> gets, FoundMany answer) {
        return IntStream.range(0, answer.found().size())
                .filter(position -> gets.get(position).table().equals(table))
                .boxed()
                .flatMap(position ->
                        Optional.ofNullable(answer.found().get(position).item()).stream())
                .toList();
    }

    /** They keep the table's other members, so that the client can send them back as they are. */
    private static void unprocessed(Output out, String table, Input wanted, FoundMany answer) {
        List<Item> keys = answer.unprocessed().stream()
                .filter(get -> get.table().equals(Arns.tableNameIn(table)))
                .map(Get::key)
                .toList();
        if (!keys.isEmpty()) {
            out.structure(table, _ -> {
                out.items("Keys", keys);
                wanted.node().forEachEntry((member, value) -> {
                    if (!member.equals("Keys")) {
                        out.json().writeName(member).writeRawValue(value.toString());
                    }
                });
            });
        }
    }

    private Answer write(Input request) {
        var writes = new ArrayList<Write>();
        request.map(REQUESTS)
                .forEach((table, requests) ->
                        requests.elements().forEach(each -> writes.add(writeOf(Arns.tableNameIn(table), each))));
        WrittenMany answer = engine.batchWrite(writes);
        return new Answer(answer.trace(), out -> {
            var usage = new Usage(engine, request);
            usage.capacities(
                    out.structure("UnprocessedItems", _ -> {}), answer.trace().cost(), false);
            usage.collections(out, writes);
        });
    }

    private static Write writeOf(String table, Input request) {
        if (request.has("PutRequest") == request.has("DeleteRequest")) {
            throw DynamoException.invalid(
                    "Supplied AttributeValue has more than one datatypes set, must contain exactly one of the supported datatypes");
        }
        return request.has("PutRequest")
                ? new Write.PutItem(table, ItemRequests.item(request.structure("PutRequest")))
                : new Write.DeleteItem(table, request.structure("DeleteRequest").item("Key"));
    }
}
