package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablesTest {
    private final Dynamo engine = engineWith();

    @Test
    void namesAreCaseSensitiveAndTakenOnce() {
        engine.createTable(new TableSchema("THINGS", KEY));

        assertThat(engine.listTables()).containsExactly("THINGS", TABLE);
        assertThatThrownBy(() -> engine.createTable(new TableSchema(TABLE, KEY)))
                .hasFieldOrPropertyWithValue("type", ErrorType.RESOURCE_IN_USE);
    }

    @Test
    void aDeletedTableIsNotFound() {
        engine.deleteTable(TABLE);

        assertThat(List.<Runnable>of(
                        () -> engine.describeTable(TABLE),
                        () -> engine.deleteTable(TABLE),
                        () -> engine.get(new Get(TABLE, key("a", 1))),
                        () -> engine.write(new PutItem(TABLE, key("a", 1)))))
                .allSatisfy(request -> assertThatThrownBy(request::run)
                        .hasMessageStartingWith("Requested resource not found")
                        .hasFieldOrPropertyWithValue("type", ErrorType.RESOURCE_NOT_FOUND));
    }

    @Test
    void aTablesKeyCannotChange() {
        assertRefused(() -> engine.updateTable(new TableSchema(TABLE, KeySchema.of(KEY.get(0)))), "cannot change");
    }

    @Test
    void aNewIndexLeavesOutItemsThatViolateItsKey() {
        List<Value> tags = List.of(Value.of("x".repeat(1024)), Value.of("x".repeat(1025)), Value.of(""), Value.of(7));
        IntStream.range(0, tags.size())
                .forEach(sk -> engine.write(new PutItem(TABLE, key("a", sk).with("tag", tags.get(sk)))));
        engine.updateTable(new TableSchema(
                TABLE, KEY, IndexSchema.global("ByTag", KeySchema.of(KEY.get(0), KeyAttribute.string("tag")))));

        assertThat(engine.page(new Scan(new Source(TABLE, "ByTag"))).items())
                .extracting(item -> item.get("sk"))
                .containsExactly(Value.of(0));
    }

    @Test
    void aLoadReportsWhatItLeavesOutAndKeepsTheRest() {
        var refusals = new ArrayList<ErrorType>();
        engine.load(
                TABLE,
                List.of(key("a", 1), item("{'pk': 'a'}"), key("a", 1), key("a", 2)),
                (_, refusal) -> refusals.add(refusal.type()));

        assertThat(refusals).containsExactly(ErrorType.VALIDATION, ErrorType.DUPLICATE_ITEM);
        assertThat(engine.page(new Scan(Source.of(TABLE))).items()).containsExactly(key("a", 1), key("a", 2));
    }
}
