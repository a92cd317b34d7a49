package dev.keyloom.model;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableEditsTest {
    private final Table app = table("{'PK': 'a', 'SK': '7', 'rank': 3}", "{'PK': 'a', 'SK': '007'}")
            .withIndexes(List.of(
                    new Index("GSI1", Key.of("SK", "PK")).withProjection(IndexProjection.including(List.of("rank")))));

    @Test
    void newTablesAndIndexesTakeAFreeName() {
        assertThat(TableEdits.newTable(modelOf(app.withName("Table1"))).name()).isEqualTo("Table2");
        assertThat(TableEdits.newIndex(app)).isEqualTo(new Index("GSI2", Key.of("GSI2PK", "GSI2SK")));
    }

    @Test
    void aNameThatIsBlankOrTakenIsRefused() {
        assertThatThrownBy(() -> TableEdits.renameTable(modelOf(app, app.withName("Other")), "App", "Other"))
                .hasMessage("Another table is already called Other");
        assertThatThrownBy(() -> TableEdits.renameIndex(app, "GSI1", " ")).hasMessage("The index needs a name");
        assertThatThrownBy(() -> TableEdits.renameAttribute(app, "SK", "rank"))
                .hasMessage("Another attribute is already called rank");
    }

    @Test
    void aRenameFollowsThroughKeysProjectionsAndItems() {
        Table renamed = TableEdits.renameAttribute(TableEdits.renameAttribute(app, "PK", "id"), "rank", "place");
        assertThat(renamed.key()).isEqualTo(Key.of("id", "SK"));
        assertThat(renamed.indexes())
                .containsExactly(new Index("GSI1", Key.of("SK", "id"))
                        .withProjection(IndexProjection.including(List.of("place"))));
        assertThat(renamed.items().getFirst().names()).containsExactly("id", "SK", "place");
    }

    @ParameterizedTest
    @CsvSource({"id, SK", "SK, id"})
    void aKeyThatNoItemHasRenamesTheOneThatItReplaces(String partition, String sort) {
        Table keyed = TableEdits.setKey(app, Key.of(partition, sort));
        assertThat(keyed.key()).isEqualTo(Key.of(partition, sort));
        assertThat(keyed.items().getLast()).isEqualTo(item("{'id': 'a', 'SK': '007'}"));
    }

    @Test
    void anAttributeThatBecomesAKeyKeepsItsTypeAndItems() {
        Table keyed = TableEdits.setKey(app, Key.of("PK", "rank"));
        assertThat(keyed.keyType("rank")).isEqualTo(ValueType.N);
        assertThat(keyed.items()).isEqualTo(app.items());
    }

    @Test
    void aNewKeyTypeConvertsOnlyValuesThatKeepTheirSpelling() {
        assertThat(TableEdits.setKeyType(app, "SK", ValueType.N).items())
                .extracting(item -> item.get("SK"))
                .containsExactly(Value.of(7), Value.of("007"));
    }

    @Test
    void aLocalIndexFollowsTheTablesPartitionKey() {
        Table local = TableEdits.setLocal(
                TableEdits.changeIndex(app, "GSI1", index -> index.withKey(Key.of("G", "H"))), "GSI1", true);
        assertThat(local.indexes().getFirst().key()).isEqualTo(Key.of("PK", "H"));
        assertThat(TableEdits.setKey(local, Key.of("rank", "SK"))
                        .indexes()
                        .getFirst()
                        .key())
                .isEqualTo(Key.of("rank", "H"));
    }

    @Test
    void anIndexKeyKeepsItsTypeUnderANewName() {
        Table table = new Table("Things", Key.of("PK", "SK"))
                .withIndexes(List.of(new Index("ByScore", Key.of("board", "GSI1SK"))));
        table = TableEdits.setKeyType(table, "GSI1SK", ValueType.N);
        table = TableEdits.changeIndex(table, "ByScore", index -> index.withKey(Key.of("board", "score")));
        assertThat(table.keyTypes()).isEqualTo(Map.of("score", ValueType.N));
    }
}
