package dev.keyloom.store.dynamo.partiql;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.item;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** An engine with six items, a1 to c2, and statements to run on it. */
final class Statements {
    private final Dynamo engine = engineWith(
            new IndexSchema(
                    "ByTag", false, KeySchema.of(KeyAttribute.string("tag"), KEY.get(1)), IndexProjection.KEYS_ONLY),
            IndexSchema.global("Multi", new KeySchema(List.of(KEY.get(0), KeyAttribute.string("tag")), List.of())));

    Statements() {
        Stream.of(
                        "{'pk': 'a', 'sk': 1, 'n': 10, 'tag': 'red', 'm': {'k': [7, 8]}}",
                        "{'pk': 'a', 'sk': 2, 'n': 20, 'nil': null}",
                        "{'pk': 'a', 'sk': 3, 'n': 30, 'tag': 'rose'}",
                        "{'pk': 'b', 'sk': 1, 'n': 10}",
                        "{'pk': 'c', 'sk': 1}",
                        "{'pk': 'c', 'sk': 2, 'tag': 'red'}")
                .forEach(json -> engine.write(new PutItem(TABLE, item(json))));
    }

    Dynamo engine() {
        return engine;
    }

    Plan compile(String statement, Value... parameters) {
        return PartiQl.compile(statement, List.of(parameters), engine);
    }

    Plan.Rows select(String statement, Value... parameters) {
        return ((Plan.Reads) compile(statement, parameters))
                .page(engine, Plan.Position.START, ReadOptions.NO_LIMIT, false);
    }

    /** Gives what the statement returns. */
    Item write(String statement, Value... parameters) {
        var plan = (Plan.Writes) compile(statement, parameters);
        return plan.returning().from(plan.request(), plan.run(engine));
    }

    static List<String> labels(List<Item> items) {
        return items.stream()
                .map(item -> ((Scalar) item.get("pk")).text() + ((Scalar) item.get("sk")).text())
                .toList();
    }
}
