package dev.keyloom.exchange.workbench;

import static dev.keyloom.exchange.workbench.Imported.PK_AND_SK;
import static dev.keyloom.exchange.workbench.Imported.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.infer.Charts;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntityHintsTest {
    private static final String SCHEMA = """
        'ModelSchema': {'params': {'typeField': 'is'}, 'models': {
          '~new~': {'PK': {'type': 'String'}, 'SK': {'type': 'String'}},
          'book': {'PK': {'value': '${_type}.${isbn}'}, 'SK': {'value': 'v${edition:3}'}},
          'loan': {'PK': {'value': 'loan#${id}'}, 'SK': {'value': 'loan#'}, 'id': {'generate': 'ulid'}, 'days': {'type': 'number'}}}}""";

    @Test
    void aSchemaGivesTemplatesAndEntitiesThatHaveNoItems() {
        Model model = app(PK_AND_SK, SCHEMA, """
        'TableData': [{'PK': {'S': 'book.978'}, 'SK': {'S': 'v002'}, 'is': {'S': 'book'}, 'edition': {'N': '2'}}]""").model();
        assertThat(Charts.of(model))
                .containsExactly("Book 1: book.{isbn} / v{edition:03}", "Loan 0: loan#{id} / loan#");
        assertThat(Charts.attributesOf(model, "Book"))
                .containsExactly("isbn: string, in keys only", "edition: number", "is: 'book'");
        assertThat(Charts.attributesOf(model, "Loan")).containsExactly("id: ULID", "days: number");
        assertThat(Review.of(Sample.of(model)).findings()).isEmpty();
    }

    @Test
    void itemsWinOverATemplateThatDoesNotGiveTheirKeys() {
        Model model = app(PK_AND_SK, SCHEMA, """
        'TableData': [{'PK': {'S': 'BOOK#978'}, 'SK': {'S': 'META'}, 'is': {'S': 'book'}}]""").model();
        assertThat(Charts.of(model)).startsWith("Book 1: BOOK#{isbn} / META");
    }

    @Test
    void aMapFunctionGivesTemplatesByType() {
        Model model = app(PK_AND_SK.replace("'SK',", "'SK', 'MapFunction': {'visit': '${day}.${room}'},"), """
        'TableData': [{'PK': {'S': 'p'}, 'SK': {'S': 'mon.12'}, 'type': {'S': 'visit'}, 'day': {'S': 'mon'}}]""")
                .model();
        assertThat(model.entity("Visit").orElseThrow().keys()).containsEntry("SK", "{day}.{room}");
    }

    @Test
    void aFacetNamesItsEntityAndItsAliasesNameTheKeysParts() {
        Model model = app(PK_AND_SK, """
        'TableFacets': [
          {'FacetName': 'song', 'KeyAttributeAlias': {'PartitionKeyAlias': 'Album', 'SortKeyAlias': 'T#<track>'},
           'TableData': [{'PK': {'S': 'A#1'}, 'SK': {'S': 'T#4'}}]},
          {'FacetName': 'review', 'KeyAttributeAlias': {'PartitionKeyAlias': 'A#Album', 'SortKeyAlias': 'R#{by}'}, 'NonKeyAttributes': ['stars']},
          {'FacetName': 'bare', 'KeyAttributeAlias': {'PartitionKeyAlias': 'PK', 'SortKeyAlias': 'SK'}}]""").model();
        assertThat(Charts.of(model)).containsExactly("Song 1: A#{Album} / T#{track}", "Review 0: A#{Album} / R#{by}");
        assertThat(model.entities()).extracting(Entity::facet).containsExactly("song", "review");
        assertThat(Exported.from(model).notes()).isEmpty();
    }

    @Test
    void anEmptyFacetNamesTheTablesItemsButDoesNotTakeThem() {
        Model model = app(PK_AND_SK, """
        'TableFacets': [{'FacetName': 'Song', 'NonKeyAttributes': ['title'], 'TableData': []}],
        'TableData': [{'PK': {'S': 'A#1'}, 'SK': {'S': 'T#4'}, 'title': {'S': 'Blue'}}]""").model();
        assertThat(model.entities()).extracting(Entity::name, Entity::facet).containsExactly(tuple("Song", ""));
        assertThat(Exported.from(model).at("/DataModel/0/TableData")).hasSize(1);
    }

    @Test
    void aKeyIsRepairedWithPaddingThatNoTemplateOfOursHas() {
        Imported imported = app(PK_AND_SK, """
        'ModelSchema': {'models': {'T': {'SK': {'value': 'n${n:3:_}'}}}},
        'TableData': [{'PK': {'S': 'a'}, 'SK': {'S': ''}, 'type': {'S': 'T'}, 'n': {'N': '7'}}]""");
        assertThat(imported.onlyTable().items()).map(item -> item.get("SK")).containsExactly(Value.of("n__7"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        customerId       | {customerId}
        Customer ID      | {CustomerID}
        METADATA         | METADATA
        ITEM#ItemID      | ITEM#{ItemID}
        user#userId      | user#{userId}
        Date#SKU         | {Date}#{SKU}
        user#<id>        | user#{id}
        ${from}-${to}    | {from}-{to}
        a (unique) value |
        """)
    void anAliasIsReadAsATemplate(String alias, @Nullable String template) {
        assertThat(KeyAlias.read(alias, Set.of("SKU")).map(KeyTemplate::text)).isEqualTo(Optional.ofNullable(template));
    }
}
