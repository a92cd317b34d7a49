package dev.keyloom.model;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ItemEditsTest {
    private final Item first = item("{'PK': 'a', 'SK': '1', 'n': 1}");
    private final Item inFacet = item("{'PK': 'a', 'SK': '2'}");
    private final Table app = table().withIndexes(List.of(new Index("GSI1", Key.of("G", "SK"))))
            .withItems(List.of(first), List.of(new Facet("F", List.of(inFacet), Kept.NOTHING)));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'PK': 'a', 'SK': '2'}         | Another item already has the key a / 2
        {'PK': 'a'}                    | Missing the key SK
        {'PK': 'a', 'SK': 3}           | Type mismatch
        {'PK': '', 'SK': '3'}          | empty string
        {'PK': 'a', 'SK': '3', 'G': 1} | GSI1
        """)
    void anItemThatDynamoDbWouldRefuseIsRefusedWithTheReason(String plain, String reason) {
        assertThatThrownBy(() -> ItemEdits.add(app, item(plain)))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageContaining(reason);
        assertThatThrownBy(() -> ItemEdits.replace(app, first, item(plain)))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void anItemOver400KbIsRefused() {
        Item huge = first.with("n", Value.of("x".repeat(409_600)));
        assertThatThrownBy(() -> ItemEdits.replace(app, first, huge))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageContaining("size");
    }

    @Test
    void aReplacementStaysInItsFacet() {
        Item rekeyed = item("{'PK': 'b', 'SK': '9'}");
        Table edited = ItemEdits.replace(app, inFacet, rekeyed);
        assertThat(edited.items()).containsExactly(first);
        assertThat(edited.facets().getFirst().items()).containsExactly(rekeyed);
    }

    @Test
    void anEditOfAnItemThatIsGoneIsRefused() {
        assertThatThrownBy(() -> ItemEdits.remove(app, List.of(first.without("n"))))
                .hasMessageContaining("changed in the meantime");
    }

    @Test
    void removingTakesOneOfTwoEqualItems() {
        Table twice = app.withItems(List.of(first, first), app.facets());
        assertThat(ItemEdits.remove(twice, List.of(first, inFacet)).allItems()).containsExactly(first);
    }

    @Test
    void mergingOverlaysKnownKeysAndAppendsTheRest() {
        Table merged =
                ItemEdits.merge(app, List.of(item("{'PK': 'z', 'SK': '1'}"), item("{'SK': '1', 'PK': 'a', 'm': 2}")));
        assertThat(merged.items())
                .containsExactly(item("{'PK': 'a', 'SK': '1', 'n': 1, 'm': 2}"), item("{'PK': 'z', 'SK': '1'}"));
    }

    @Test
    void mergingNamesTheItemThatHasNoKey() {
        assertThatThrownBy(() -> ItemEdits.merge(app, List.of(first, item("{'PK': 'a'}"))))
                .hasMessageStartingWith("Item 2: ");
    }

    @Test
    void attributesKeepTheirEarlierOrder() {
        assertThat(ItemEdits.inOrderOf(
                                first, item("{'new': 0, 'n': 2, 'PK': 'a'}").toMap())
                        .names())
                .containsExactly("PK", "n", "new");
    }
}
