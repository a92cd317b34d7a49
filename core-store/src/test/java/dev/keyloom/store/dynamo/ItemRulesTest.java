package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Write.DeleteItem;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.request.Write.UpdateItem;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ItemRulesTest {
    private final Dynamo engine = engineWith(
            new IndexSchema("ByTag", true, KeySchema.of(KEY.get(0), KeyAttribute.string("tag")), IndexProjection.ALL));

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'pk': 'a'}                       | Missing the key sk in the item
            {'pk': 1, 'sk': 1}                | Type mismatch for key pk expected: S actual: N
            {'pk': '', 'sk': 1}               | cannot contain an empty string value. Key: pk
            {'pk': 'a', 'sk': 1, 'tag': null} | Type mismatch for Index Key tag
            {'pk': 'a', 'sk': 1, 'tag': ''}   | IndexName: ByTag, IndexKey: tag
            {'pk': 'a', 'sk': 1, '': 1}       | Empty attribute name
            """)
    void refusesAnItemThatDoesNotFitItsTable(String json, String words) {
        assertRefused(() -> put(item(json)), words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'pk': 'a'}", "{'pk': 'a', 'sk': '1'}", "{'pk': 'a', 'sk': 1, 'more': ''}"})
    void aKeyHasExactlyTheKeyAttributes(String json) {
        assertRefused(() -> engine.get(new Get(TABLE, item(json))), "does not match the schema");
        assertRefused(() -> engine.write(new DeleteItem(TABLE, item(json))), "does not match the schema");
    }

    @Test
    void keysAreLimitedInBytes() {
        put(key("é".repeat(1024), 1).with("tag", Value.of("é".repeat(512))));

        assertRefused(() -> put(key("é".repeat(1024) + "x", 1)), "2048");
        assertRefused(() -> put(key("a", 1).with("tag", Value.of("é".repeat(512) + "x"))), "1024");
    }

    @Test
    void anItemHoldsAtMost400KilobytesWithItsLocalIndexEntries() {
        Item indexed = key("a", 2).with("tag", Value.of("t"));
        put(sized(key("a", 1), 409_600));
        put(sized(indexed, 204_800));

        assertRefused(() -> put(sized(key("a", 1), 409_601)), "Item size has exceeded");
        assertRefused(() -> put(sized(indexed, 204_801)), "Item size has exceeded");
        assertRefused(() -> update("SET n = :one"), "Item size to update has exceeded");
    }

    @Test
    void anUpdateCreatesAMissingItemAndNeverTouchesItsKey() {
        assertThat(update("ADD n :one").after()).isEqualTo(item("{'pk': 'a', 'sk': 1, 'n': 1}"));
        assertRefused(() -> update("REMOVE sk"), "Cannot update attribute sk. This attribute is part of the key");
        assertRefused(() -> update("SET tag = :one"), "Type mismatch");
    }

    @Test
    void aFailedConditionShowsTheItemAndChangesNothing() {
        put(key("a", 1));
        var failure = catchThrowableOfType(
                ConditionFailedException.class,
                () -> engine.write(
                        new DeleteItem(TABLE, key("a", 1), expressions().condition("attribute_exists(n)"))));

        assertThat(failure).hasMessage("The conditional request failed");
        assertThat(failure.item()).isEqualTo(key("a", 1));
        assertThat(engine.get(new Get(TABLE, item("{'sk': 1.0, 'pk': 'a'}"))).item())
                .isEqualTo(key("a", 1));
    }

    private void put(Item item) {
        engine.write(new PutItem(TABLE, item));
    }

    private Written update(String text) {
        return engine.write(new UpdateItem(TABLE, key("a", 1), expressions().update(text), Condition.always()));
    }
}
