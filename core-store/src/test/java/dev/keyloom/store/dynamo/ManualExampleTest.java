package dev.keyloom.store.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.partiql.PartiQl;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ManualExampleTest {
    @Test
    void theExampleGivesWhatItsCommentsSay() {
        try (Dynamo engine = Dynamo.inMemory(InstantSource.system())) {
            var key = KeySchema.of(KeyAttribute.string("customer"), KeyAttribute.string("placed"));
            engine.createTable(new TableSchema("Orders", key));
            Item order = Item.of("customer", Value.of("ada"), "placed", Value.of("2026-03-01"));
            engine.write(new Write.PutItem("Orders", order.with("total", Value.of(42))));

            var expressions = new Expressions(Map.of(), Map.of(":who", Value.of("ada")));
            Page page = engine.page(new Query(Source.of("Orders"), expressions.keyCondition("customer = :who")));
            Value total = page.items().getFirst().get("total"); // 42
            double units = page.trace().cost().rcu(); // 0.5

            var plan = (Plan.Reads) PartiQl.compile("SELECT placed FROM Orders WHERE total > 40", List.of(), engine);
            List<Item> rows = plan.page(engine, Plan.Position.START, 100, false).items(); // one row, by a scan

            assertThat(total).isEqualTo(Value.of(42));
            assertThat(units).isEqualTo(0.5);
            assertThat(rows).containsExactly(Item.of("placed", Value.of("2026-03-01")));
        }
    }
}
