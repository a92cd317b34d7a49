package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Write.DeleteItem;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final Dynamo engine = engineWith();

    @Test
    void aBatchWritesUpTo25ItemsAndGetsUpTo100() {
        engine.batchWrite(puts(25, 100));

        assertThat(engine.batchGet(gets(100)).found())
                .hasSize(100)
                .filteredOn(found -> found.item() != null)
                .hasSize(25);
        assertRefused(() -> engine.batchWrite(puts(26, 100)), "Too many items");
        assertRefused(() -> engine.batchGet(gets(101)), "Too many items");
        assertRefused(() -> engine.batchGet(List.of()), "required for BatchGetItem");
    }

    @Test
    void aFaultyRequestSpoilsTheWholeBatch() {
        Write put = new PutItem(TABLE, key("a", 1));

        assertRefused(() -> engine.batchWrite(List.of(put, new DeleteItem(TABLE, key("a", 1)))), "contains duplicates");
        assertRefused(
                () -> engine.batchWrite(List.of(put, new DeleteItem(TABLE, item("{'pk': 'a'}")))),
                "does not match the schema");
        assertRefused(
                () -> engine.batchWrite(List.of(
                        put, new DeleteItem(TABLE, key("a", 2), expressions().condition("n = :one")))),
                "without conditions");
        assertRefused(() -> engine.batchGet(List.of(gets(1).getFirst(), gets(1).getFirst())), "contains duplicates");
        assertThat(engine.page(new Scan(Source.of(TABLE))).items()).isEmpty();
    }

    @Test
    void whatExceeds16MegabytesComesBackUnprocessed() {
        puts(45, 409_600).forEach(engine::write);
        FoundMany answer = engine.batchGet(gets(45));

        assertThat(answer.found()).hasSize(40);
        assertThat(answer.unprocessed()).isEqualTo(gets(45).subList(40, 45));
    }

    private static List<Write> puts(int count, int bytes) {
        return IntStream.range(0, count)
                .<Write>mapToObj(i -> new PutItem(TABLE, sized(key("p" + i, 1), bytes)))
                .toList();
    }

    private static List<Get> gets(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Get(TABLE, key("p" + i, 1)))
                .toList();
    }
}
