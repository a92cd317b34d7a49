package dev.keyloom.store.dynamo.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.cost.Cost;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.value.Item;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a reply says of consumed capacity and of item collections, as far as the request asked for it. */
record Usage(Dynamo engine, Input request) {
    private static final int GIGABYTE_BITS = 30;

    /** For an operation on one table. */
    void capacity(Output out, Cost cost) {
        if (isAsked()) {
            out.structure("ConsumedCapacity", _ -> ofTable(out, cost.charges(), false));
        }
    }

    /** For a batch, or a transaction, which also tells reads from writes. */
    void capacities(Output out, Cost cost, boolean transactional) {
        if (isAsked()) {
            var byTable = cost.charges().stream().collect(groupingBy(Cost.Charge::table, LinkedHashMap::new, toList()));
            out.structures("ConsumedCapacity", byTable.values(), (_, charges) -> ofTable(out, charges, transactional));
        }
    }

    void collection(Output out, Write write) {
        collectionOf(write).ifPresent(collection -> out.structure("ItemCollectionMetrics", _ -> collection.write(out)));
    }

    void collections(Output out, List<Write> writes) {
        var byTable = writes.stream()
                .flatMap(write -> collectionOf(write).stream())
                .distinct()
                .collect(groupingBy(Measured::table, LinkedHashMap::new, toList()));
        if (!byTable.isEmpty()) {
            out.structure(
                    "ItemCollectionMetrics",
                    _ -> byTable.forEach((table, all) -> out.structures(table, all, (_, each) -> each.write(out))));
        }
    }

    private record Measured(String table, Item key, long gigabytes) {
        void write(Output out) {
            out.item("ItemCollectionKey", key)
                    .array(
                            "SizeEstimateRangeGB",
                            () -> out.json().writeNumber((double) gigabytes).writeNumber(gigabytes + 1.0));
        }
    }

    /** Only a table with a local index has them. */
    private Optional<Measured> collectionOf(Write write) {
        if (!request.text("ReturnItemCollectionMetrics").equals("SIZE") || write instanceof Write.ConditionCheck) {
            return Optional.empty();
        }
        return Optional.of(engine.describeTable(write.table()))
                .filter(table -> table.indexes().stream().anyMatch(IndexSchema::local))
                .map(table -> new Measured(
                        table.name(),
                        write.target().only(List.of(table.key().get(0).name())),
                        engine.collectionBytes(table.name(), write.target()) >> GIGABYTE_BITS));
    }

    private boolean isAsked() {
        return !request.text("ReturnConsumedCapacity", "NONE").equals("NONE");
    }

    private void ofTable(Output out, List<Cost.Charge> charges, boolean transactional) {
        String table = charges.getFirst().table();
        units(out.text("TableName", table), new Cost(charges), transactional);
        if (!request.text("ReturnConsumedCapacity").equals("INDEXES")) {
            return;
        }
        out.structure("Table", _ -> units(out, new Cost(charges).withoutIndexes(), transactional));
        Set<String> local = engine.describeTable(table).indexes().stream()
                .filter(IndexSchema::local)
                .map(IndexSchema::name)
                .collect(toSet());
        charges.stream()
                .filter(charge -> charge.index() != null)
                .collect(groupingBy(
                        charge -> local.contains(charge.index()) ? "LocalSecondaryIndexes" : "GlobalSecondaryIndexes"))
                .forEach((kind, ofKind) -> out.structure(
                        kind,
                        _ -> ofKind.forEach(charge -> out.structure(
                                requireNonNull(charge.index()),
                                _ -> units(out, new Cost(List.of(charge)), transactional)))));
    }

    private static void units(Output out, Cost cost, boolean transactional) {
        out.units("CapacityUnits", cost.rcu() + cost.wcu());
        if (transactional) {
            out.units(cost.wcu() > 0 ? "WriteCapacityUnits" : "ReadCapacityUnits", cost.rcu() + cost.wcu());
        }
    }
}
