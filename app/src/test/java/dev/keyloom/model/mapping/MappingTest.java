package dev.keyloom.model.mapping;

import static dev.keyloom.model.Examples.item;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.model.Design;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.run.sample.Adoption;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
    private final Model helpdesk = Design.HELPDESK.model();
    private final Mappings mappings = Mappings.of(helpdesk);
    private final Mapping ticket = mappings.require("Ticket");

    @Test
    void aTypeComesFromTheParentThatHasOneAlsoAfterARelationThatLeadsInACircle() {
        Mappings mappings = Mappings.of(ModelText.read("""
                { "keyloom": 1, "name": "Staff", "target": "dynamodb", "tables": [{"name": "Staff", "partitionKey": ["PK"]}],
                  "entities": [
                    { "name": "Tenant", "identity": ["tenant"], "attributes": {"tenant": "number"} },
                    { "name": "Agent", "identity": ["tenant", "agent"], "attributes": {"tenant": {}, "agent": "uuid", "boss": {}},
                      "relations": {"manager": {"to": "Agent", "by": ["tenant", "boss"]}, "of": {"to": "Tenant", "by": ["tenant"]}} } ] }
                """));

        assertThat(mappings.require("Agent").attributes())
                .extracting(Attribute::type)
                .containsExactly(AttributeType.NUMBER, AttributeType.UUID, AttributeType.UUID);
    }

    @Test
    void anItemHasItsKeysAndConstantsButNotWhatLivesOnlyInKeys() {
        assertThat(ticket.render(item("{'org': 'a', 'number': 9, 'status': 'open', 'openedAt': 'T'}")))
                .isEqualTo(
                        item(
                                "{'PK': 'ORG#a', 'SK': 'TICKET#000009', 'type': 'ticket', 'status': 'open', 'openedAt': 'T', 'OpenPK': 'OPEN#a', 'OpenSK': 'T'}"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'PK': 'ORG#a', 'SK': 'META', 'type': 'org'}             | Org
            {'PK': 'ORG#a', 'SK': 'TICKET#000009', 'type': 'ticket'} | Ticket
            {'PK': 'ORG#a', 'SK': 'TICKET#000009', 'type': 'org'}    | ""
            {'PK': 'ORG#a', 'SK': 'TICKET#9', 'type': 'ticket'}      | ""
            {'PK': 'ORG#a', 'SK': 'AGENT#Upper', 'type': 'agent'}    | ""
            """)
    void anItemIsRecognisedByItsConstantsAndItsKeys(String stored, String entity) {
        assertThat(new Recogniser(mappings.in("Desk"))
                        .recognise(item(stored)).stream().map(Mapping::name).collect(joining()))
                .isEqualTo(entity);
    }

    @Test
    void aKeyThatHasLostAPartOfOneValueStillGivesTheOthers() {
        assertThat(mappings.require("Agent").valuesOf(item("{'PK': 'ORG#a', 'SK': 'AGENT#ada'}")))
                .isEqualTo(item("{'type': 'agent', 'org': 'a'}"));
    }

    @Test
    void anItemIsAdoptedOnlyIfRenderingGivesItBack() {
        Item exact = item("{'PK': 'ORG#a', 'SK': 'TICKET#000007', 'type': 'ticket', 'status': 'closed'}");
        Item strayIndexKey = exact.with("SK", Value.of("TICKET#000008")).with("OpenPK", Value.of("OPEN#a"));
        Model adopted = Adoption.adoptLoose(
                helpdesk.withTable("Desk", desk -> desk.withItems(List.of(exact, strayIndexKey), List.of())), "Desk");

        assertThat(adopted.tables().getFirst().items()).containsExactly(strayIndexKey);
        assertThat(adopted.entity("Ticket").orElseThrow().items().getLast())
                .isEqualTo(item("{'org': 'a', 'number': 7, 'status': 'closed'}"));
    }

    @Test
    void editingAKeySetsTheValuesThatItIsMadeFrom() {
        Item values = item("{'org': 'a', 'number': 9}");

        assertThat(EntityEdits.setCell(ticket, values, "SK", Value.of("TICKET#000012")))
                .isEqualTo(item("{'org': 'a', 'number': 12}"));
        assertThatThrownBy(() -> EntityEdits.setCell(ticket, values, "SK", Value.of("OTHER")))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageEndingWith("Edit number");
    }
}
