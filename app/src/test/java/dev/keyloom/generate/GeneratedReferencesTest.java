package dev.keyloom.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** References whose values are settled by another relation, and identities that need their parent's to differ. */
class GeneratedReferencesTest {
    private static final Model WORK = ModelText.read("""
            { "keyloom": 1, "name": "Work", "target": "dynamodb", "tables": [{"name": "Work", "partitionKey": ["PK"]}],
              "entities": [
                { "name": "Tenant", "identity": ["tenantId"], "count": 10, "keys": {"PK": "T#{tenantId}"},
                  "attributes": {"tenantId": "string", "name": {"unique": true}, "tasks": {"type": "number", "counts": "Task.tenantId"}} },
                { "name": "Project", "identity": ["projectId"], "count": 90, "keys": {"PK": "P#{projectId}"},
                  "attributes": {"projectId": "string", "tenantId": {"references": "Tenant"}} },
                { "name": "Agent", "identity": ["tenantId", "agentId"], "count": 100, "keys": {"PK": "A#{tenantId}#{agentId}"},
                  "attributes": {"tenantId": {"references": "Tenant"}, "agentId": "string"} },
                { "name": "Task", "identity": ["taskId", "tenantId"], "count": 500, "keys": {"PK": "K#{tenantId}#{taskId}"},
                  "attributes": {
                    "taskId": "string", "tenantId": {"references": "Tenant", "copies": "projectId.tenantId"},
                    "projectId": {"references": "Project"}, "agentId": "string", "tenantName": {"copies": "tenantId.name"} },
                  "relations": {"agent": {"to": "Agent", "by": ["tenantId", "agentId"]}} },
                { "name": "Ticket", "identity": ["id"], "count": 300, "keys": {"PK": "I#{id}"},
                  "attributes": {
                    "id": "uuid", "tenantId": {"references": "Tenant"}, "agentId": "string", "tenantName": {"copies": "tenantId.name"} },
                  "relations": {"agent": {"to": "Agent", "by": ["tenantId", "agentId"]}} } ] }
            """);

    private static final Model FLIGHTS = ModelText.read("""
            { "keyloom": 1, "name": "Flights", "target": "dynamodb", "tables": [{"name": "Flights", "partitionKey": ["PK"]}],
              "entities": [
                { "name": "Flight", "identity": ["flightId"], "count": 20, "keys": {"PK": "F#{flightId}"}, "attributes": {"flightId": "string"} },
                { "name": "Seat", "identity": ["flightId", "seat"], "count": 980, "keys": {"PK": "S#{flightId}#{seat}"},
                  "attributes": {"flightId": {"references": "Flight"}, "seat": {"pattern": "[1-9][A-F]"}} } ] }
            """);

    @Test
    void aReferenceThatIsACopyAgreesWithItsOriginal() {
        Map<String, String> tenantOfProject = textsBy("projectId", "tenantId", itemsOf(WORK, "Project"));

        assertThat(itemsOf(WORK, "Task"))
                .hasSize(500)
                .allMatch(task -> text(task, "tenantId").equals(tenantOfProject.get(text(task, "projectId"))))
                .extracting(task -> text(task, "tenantId") + "/" + text(task, "taskId"))
                .doesNotHaveDuplicates();
    }

    @Test
    void whatHangsOnThatReferenceFollowsIt() {
        List<Item> tasks = itemsOf(WORK, "Task");
        Map<String, String> tenantOfAgent = textsBy("agentId", "tenantId", itemsOf(WORK, "Agent"));
        Map<String, String> names = textsBy("tenantId", "name", itemsOf(WORK, "Tenant"));

        assertThat(tasks)
                .allMatch(task -> text(task, "tenantId").equals(tenantOfAgent.get(text(task, "agentId"))))
                .allMatch(task -> text(task, "tenantName").equals(names.get(text(task, "tenantId"))));
        assertThat(itemsOf(WORK, "Tenant"))
                .allSatisfy(tenant -> assertThat(tasks)
                        .filteredOn(task -> text(task, "tenantId").equals(text(tenant, "tenantId")))
                        .hasSize(Integer.parseInt(text(tenant, "tasks"))));
    }

    @Test
    void aCopyIsTrueAlongARelationThatIsPartOfAnother() {
        Map<String, String> names = textsBy("tenantId", "name", itemsOf(WORK, "Tenant"));

        assertThat(itemsOf(WORK, "Ticket"))
                .hasSize(300)
                .allMatch(ticket -> text(ticket, "tenantName").equals(names.get(text(ticket, "tenantId"))));
    }

    @Test
    void tenantsTeamsAndUsersThatNeedEachOtherAllExist() {
        Model model = ModelText.read("""
                { "keyloom": 1, "name": "Teams", "target": "dynamodb", "tables": [{"name": "Teams", "partitionKey": ["PK"]}],
                  "entities": [
                    { "name": "Tenant", "identity": ["tenantId"], "count": 10, "keys": {"PK": "T#{tenantId}"},
                      "attributes": {"tenantId": "string", "ownerId": "string"},
                      "relations": {"owner": {"to": "User", "by": ["tenantId", "ownerId"]}} },
                    { "name": "Team", "identity": ["tenantId", "teamId"], "count": 90, "keys": {"PK": "M#{tenantId}#{teamId}"},
                      "attributes": {"tenantId": {"references": "Tenant"}, "teamId": "string", "leaderId": "string"},
                      "relations": {"leader": {"to": "User", "by": ["tenantId", "leaderId"]}} },
                    { "name": "User", "identity": ["tenantId", "userId"], "count": 900, "keys": {"PK": "U#{tenantId}#{userId}"},
                      "attributes": {"tenantId": {"references": "Tenant"}, "userId": "string", "teamId": "string"},
                      "relations": {"team": {"to": "Team", "by": ["tenantId", "teamId"]}} } ] }
                """);
        Map<String, String> tenantOfUser = textsBy("userId", "tenantId", itemsOf(model, "User"));
        Map<String, String> tenantOfTeam = textsBy("teamId", "tenantId", itemsOf(model, "Team"));

        assertThat(textsBy("tenantId", "ownerId", itemsOf(model, "Tenant")))
                .hasSize(10)
                .containsOnlyKeys(Set.copyOf(tenantOfUser.values()))
                .allSatisfy((tenant, owner) -> assertThat(tenantOfUser).containsEntry(owner, tenant));
        assertThat(itemsOf(model, "Team"))
                .allMatch(team -> text(team, "tenantId").equals(tenantOfUser.get(text(team, "leaderId"))));
        assertThat(itemsOf(model, "User"))
                .allMatch(user -> text(user, "tenantId").equals(tenantOfTeam.get(text(user, "teamId"))));
    }

    @Test
    void aPatternWithTooFewTextsForAllItemsStartsAnewInEachParent() {
        assertThat(itemsOf(FLIGHTS, "Seat"))
                .hasSize(980)
                .allMatch(seat -> text(seat, "seat").matches("[1-9][A-F]"))
                .extracting(seat -> text(seat, "flightId") + "/" + text(seat, "seat"))
                .doesNotHaveDuplicates();
    }

    private static List<Item> itemsOf(Model model, String entity) {
        return Generator.of(model, 1000, 0)
                .valuesOf(Mappings.of(model).require(entity))
                .toList();
    }

    private static Map<String, String> textsBy(String key, String name, List<Item> items) {
        return items.stream().collect(toMap(item -> text(item, key), item -> text(item, name)));
    }

    private static String text(Item item, String name) {
        return ValueText.of(requireNonNull(item.get(name)));
    }
}
