package dev.keyloom.store.dynamo;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Accounts between which transactions move amounts, with an index and a stream that must keep in step. */
final class Bank {
    static final String TABLE = "Accounts";
    static final int ACCOUNTS = 300;
    static final int OPENING_BALANCE = 1000;
    static final Source BY_BALANCE = new Source(TABLE, "ByBalance");

    private Bank() {}

    /** The process that {@link KillTest} kills. It prints the number of each transfer once that has returned. */
    static void main(String[] arguments) {
        Dynamo engine = Dynamo.open(java.nio.file.Path.of(arguments[0]), InstantSource.system());
        for (long step = transfersIn(engine) + 1; ; step++) {
            transfer(engine, step);
            System.out.println(step);
        }
    }

    static void open(Dynamo engine) {
        var index = IndexSchema.global("ByBalance", KeySchema.of(new KeyAttribute("balance", ValueType.N)));
        engine.createTable(new TableSchema(TABLE, KeySchema.of(new KeyAttribute("id", ValueType.N)), index));
        engine.load(
                TABLE,
                IntStream.range(0, ACCOUNTS)
                        .mapToObj(id -> key(id).with("balance", Value.of(OPENING_BALANCE))
                                .with("notes", Value.of("x".repeat(500))))
                        .toList(),
                (_, refusal) -> {
                    throw refusal;
                });
        engine.catalog().change(TABLE, same -> same, ChangeStream.Images.KEYS_ONLY);
    }

    static void transfer(Dynamo engine, long step) {
        engine.transactWrite(List.of(adding(from(step), -amount(step)), adding(to(step), amount(step))));
    }

    /** Each transfer leaves two records. */
    static long transfersIn(Dynamo engine) {
        return streamOf(engine).last() / 2;
    }

    static Streams.Window streamOf(Dynamo engine) {
        return engine.streams()
                .window(
                        TABLE,
                        engine.catalog()
                                .describe(TABLE)
                                .settings()
                                .streams()
                                .getFirst()
                                .created());
    }

    /** By id. */
    static Map<Integer, Long> balances(Dynamo engine, Source source) {
        return engine.page(new Scan(source)).items().stream()
                .collect(toMap(item -> (int) number(item, "id"), item -> number(item, "balance")));
    }

    static int from(long step) {
        return (int) (step * 7 % ACCOUNTS);
    }

    static int to(long step) {
        return (int) ((from(step) + 1 + step % (ACCOUNTS - 1)) % ACCOUNTS);
    }

    static long amount(long step) {
        return 1 + step % 13;
    }

    static Item key(int id) {
        return Item.of("id", Value.of(id));
    }

    private static Write adding(int id, long amount) {
        return new Write.UpdateItem(
                TABLE,
                key(id),
                new Expressions(Map.of(), Map.of(":n", Value.of(amount))).update("ADD balance :n"),
                Condition.always());
    }

    private static long number(Item item, String name) {
        return ((NumberValue) item.get(name)).number().longValueExact();
    }
}
