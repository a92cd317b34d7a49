package dev.keyloom.store.benchmark;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;

/** The benchmarks' table: 25 orders of about 300 bytes for each customer. */
final class Orders {
    static final int ITEMS = 1_000_000;
    static final int PER_CUSTOMER = 25;
    static final int CUSTOMERS = ITEMS / PER_CUSTOMER;
    static final TableSchema SCHEMA =
            new TableSchema("Orders", KeySchema.of(KeyAttribute.string("PK"), KeyAttribute.string("SK")));

    private Orders() {}

    static String customer(int number) {
        return "CUSTOMER#" + (1_000_000 + number);
    }

    static String order(int number) {
        return "ORDER#" + (1_000 + number);
    }

    static Item item(int number) {
        var attributes = new LinkedHashMap<String, Value>();
        attributes.put("PK", Value.of(customer(number / PER_CUSTOMER)));
        attributes.put("SK", Value.of(order(number % PER_CUSTOMER)));
        attributes.put("product", Value.of("PRODUCT#" + number * 7919L % 50_021));
        attributes.put("total", Value.of(number % 9_973));
        attributes.put("status", Value.of(number % 3 == 0 ? "shipped" : "paid"));
        attributes.put("note", Value.of(String.valueOf(1_000_000_000 + number).repeat(22)));
        return Item.of(attributes);
    }

    static void load(Dynamo engine, TableSchema schema, Iterable<Item> items) {
        engine.createTable(schema);
        engine.load(schema.name(), items, (_, refusal) -> {
            throw refusal;
        });
    }
}
