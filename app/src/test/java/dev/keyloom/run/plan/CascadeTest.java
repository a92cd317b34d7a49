package dev.keyloom.run.plan;

import static dev.keyloom.run.pattern.Bench.intending;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.generate.Generator;
import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cascades through items that are counted elsewhere. */
class CascadeTest {
    private static final Model BLOG = ModelText.read("""
            { "keyloom": 1, "name": "Blog", "target": "dynamodb", "tables": [{"name": "Blog", "partitionKey": ["PK"], "sortKey": ["SK"]}],
              "entities": [
                { "name": "User", "identity": ["user"], "keys": {"PK": "USER#{user}", "SK": "USER"},
                  "attributes": {"user": "string", "sent": {"type": "number", "counts": "Wink.from"}, "got": {"type": "number", "counts": "Wink.to"}},
                  "items": [{"user": "u", "sent": 1, "got": 1}] },
                { "name": "Post", "identity": ["post"], "count": 10, "keys": {"PK": "POST#{post}", "SK": "POST"},
                  "attributes": {"post": "string"}, "items": [{"post": "p"}] },
                { "name": "Comment", "identity": ["id"], "count": 200, "keys": {"PK": "POST#{post}", "SK": "COMMENT#{id}"},
                  "attributes": {"id": "string", "post": "string", "parent": {"references": "Comment", "optional": true},
                    "replies": {"type": "number", "counts": "Comment.parent"}},
                  "relations": {"on": {"to": "Post", "by": ["post"], "onDelete": "cascade"}},
                  "items": [{"post": "p", "id": "c1", "replies": 1}, {"post": "p", "id": "c2", "parent": "c1", "replies": 0}] },
                { "name": "Wink", "identity": ["from", "to"], "keys": {"PK": "POST#{post}", "SK": "WINK#{from}#{to}"},
                  "attributes": {"post": "string", "from": {"references": "User"}, "to": {"references": "User"}},
                  "relations": {"on": {"to": "Post", "by": ["post"], "onDelete": "cascade"}},
                  "items": [{"post": "p", "from": "u", "to": "u"}] } ] }
            """);

    @Test
    void aThreadAndAPairThatMeetsGoWithTheirPost() {
        var bench = new Bench(BLOG);

        assertThat(bench.run(intending("delete Post"), "{'post': 'p'}").failure())
                .isEmpty();
        assertThat(bench.scan(Source.of("Blog")))
                .singleElement()
                .extracting(user -> user.get("sent"), user -> user.get("got"))
                .containsExactly(Value.of(0), Value.of(0));
    }

    @Test
    void aGeneratedReplyIsInThePartitionWhereItsParentIsLookedFor() {
        List<Item> comments = Generator.of(BLOG, 500, 0)
                .valuesOf(Mappings.of(BLOG).require("Comment"))
                .toList();
        List<String> places =
                comments.stream().map(comment -> placeOf(comment, "id")).toList();

        assertThat(comments)
                .filteredOn(comment -> comment.has("parent"))
                .isNotEmpty()
                .allMatch(reply -> places.contains(placeOf(reply, "parent")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"['user']", "['org', 'user']"})
    void grandchildrenGoBeforeTheSiblingsThatCountThem(String identityOfMember) {
        var bench = new Bench(ModelText.read("""
                { 'keyloom': 1, 'name': 'Work', 'target': 'dynamodb', 'tables': [{'name': 'Work', 'partitionKey': ['PK'], 'sortKey': ['SK']}],
                  'entities': [
                    { 'name': 'Org', 'identity': ['org'], 'attributes': {'org': 'string'}, 'keys': {'PK': '{org}', 'SK': 'ORG'}, 'items': [{'org': 'o'}] },
                    { 'name': 'Member', 'identity': %1$s, 'keys': {'PK': '{org}', 'SK': 'MEMBER#{user}'},
                      'attributes': {'org': 'string', 'user': 'string', 'open': {'type': 'number', 'counts': 'Task.assignee'}},
                      'relations': {'in': {'to': 'Org', 'by': ['org'], 'onDelete': 'cascade'}}, 'items': [{'org': 'o', 'user': 'u', 'open': 1}] },
                    { 'name': 'Project', 'identity': ['project'], 'attributes': {'org': 'string', 'project': 'string'},
                      'keys': {'PK': '{org}', 'SK': 'PROJECT#{project}'},
                      'relations': {'in': {'to': 'Org', 'by': ['org'], 'onDelete': 'cascade'}}, 'items': [{'org': 'o', 'project': 'p'}] },
                    { 'name': 'Task', 'identity': ['task'], 'keys': {'PK': 'TASKS#{project}', 'SK': '{task}'},
                      'attributes': {'task': 'string', 'project': 'string', 'user': 'string', 'org': {'copies': 'assignee.org'}},
                      'relations': {'in': {'to': 'Project', 'by': ['project'], 'onDelete': 'cascade'}, 'assignee': {'to': 'Member', 'by': %1$s}},
                      'items': [{'org': 'o', 'project': 'p', 'task': 't', 'user': 'u'}] } ] }
                """.formatted(identityOfMember).replace('\'', '"')));

        assertThat(bench.run(intending("delete Org"), "{'org': 'o'}").failure()).isEmpty();
        assertThat(bench.scan(Source.of("Work"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'project'", "'tenant', 'project'"})
    void aCascadeDeletesWhatIsCountedBeforeWhatCountsIt(String identityOfProject) {
        var bench = new Bench(tenants(identityOfProject, false));

        assertThat(bench.run(intending("delete Tenant"), "{'tenant': 't'}").failure())
                .isEmpty();
        assertThat(bench.scan(Source.of("Work"))).isEmpty();
    }

    @Test
    void aCascadeThatCouldDeleteACountBeforeLoweringItIsUnserved() {
        var bench = new Bench(tenants("'project'", true));

        assertThat(bench.compile(intending("delete Tenant")).obstacles())
                .extracting(Program.Obstacle::reason)
                .singleElement()
                .asString()
                .startsWith("The cascade can delete a Project before a Tenant that it counts");
    }

    /** A tenant's projects and tasks go with it, and a project counts its tasks. */
    private static Model tenants(String identityOfProject, boolean isCountedInItsProject) {
        return ModelText.read("""
                { 'keyloom': 1, 'name': 'Work', 'target': 'dynamodb',
                  'tables': [{'name': 'Work', 'partitionKey': ['PK'], 'sortKey': ['SK']}],
                  'entities': [
                    { 'name': 'Tenant', 'identity': ['tenant'], 'attributes': {'tenant': 'string'%2$s},
                      'keys': {'PK': '{tenant}', 'SK': 'TENANT'}, 'items': [{'tenant': 't'}] },
                    { 'name': 'Project', 'identity': [%1$s],
                      'attributes': {'tenant': 'string', 'project': 'string', 'tasks': {'type': 'number', 'counts': 'Task.of'}%3$s},
                      'relations': {'owner': {'to': 'Tenant', 'by': ['tenant'], 'onDelete': 'cascade'}},
                      'keys': {'PK': '{tenant}', 'SK': 'PROJECT#{project}'}, 'items': [{'tenant': 't', 'project': 'p', 'tasks': 1}] },
                    { 'name': 'Task', 'identity': ['task'], 'attributes': {'tenant': 'string', 'project': 'string', 'task': 'string'},
                      'relations': {'owner': {'to': 'Tenant', 'by': ['tenant'], 'onDelete': 'cascade'}, 'of': {'to': 'Project', 'by': [%1$s]}},
                      'keys': {'PK': '{tenant}', 'SK': 'TASK#{task}'}, 'items': [{'tenant': 't', 'project': 'p', 'task': 'k'}] } ] }
                """.formatted(
                        identityOfProject,
                        isCountedInItsProject ? ", 'main': {'references': 'Project'}" : "",
                        isCountedInItsProject ? ", 'tenants': {'type': 'number', 'counts': 'Tenant.main'}" : "")
                .replace('\'', '"'));
    }

    private static String placeOf(Item comment, String id) {
        return ValueText.of(comment.get("post")) + "/" + ValueText.of(comment.get(id));
    }
}
