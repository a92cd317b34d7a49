package dev.keyloom.run.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.run.Sample;
import dev.keyloom.run.SandboxEdits;
import dev.keyloom.run.engine.Database;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Containers with a nested key, a hierarchical key, and a unique key. */
class ContainerKeysTest {
    @TempDir
    Path folder;

    private Model model;

    @BeforeEach
    void readModel() throws IOException {
        model = Models.open(Files.writeString(folder.resolve("m.keyloom.json"), """
            {"keyloom": 1, "name": "M", "target": "cosmos",
             "tables": [{"name": "people", "partitionKey": ["/address/country"]},
                        {"name": "work", "partitionKey": ["/tenant", "/project"], "uniqueKeys": [["/slug"]]}],
             "entities": [
              {"name": "Person", "table": "people", "attributes": {"id": {}, "country": {"stored": false}, "address": {"type": "map"}},
               "keys": {"address/country": "{country}"}, "items": [{"id": "1", "country": "DE", "address": {"city": "Bonn"}}]},
              {"name": "Project", "table": "work", "attributes": {"type": {"const": "p"}, "tenant": {}, "project": {}, "slug": {}},
               "keys": {"id": "p"}, "items": [{"tenant": "t", "project": "a", "slug": "a"}, {"tenant": "u", "project": "a", "slug": "a"}]},
              {"name": "Task", "table": "work", "attributes": {"type": {"const": "t"}, "tenant": {}, "project": {}, "id": {}, "slug": {}},
               "items": [{"tenant": "t", "project": "a", "id": "9", "slug": "nine"}]}]}"""))
                .model();
    }

    @Test
    void anUpdateOfTheObjectThatHoldsTheKeyLeavesTheKeyInIt() {
        PatternRun run = new Bench(model)
                .run(
                        Bench.intending("update Person set address = :address"),
                        "{'id': '1', 'country': 'DE', 'address': {'city': 'Köln'}}");

        assertThat(Bench.column(run, "address")).singleElement().asString().contains("Köln", "DE");
    }

    @Test
    void oneQueryReadsAllKindsUnderAPrefix() {
        PatternRun run =
                new Bench(model).run(Bench.intending("read Project, Task where tenant = :tenant"), "{'tenant': 't'}");

        assertThat(Bench.column(run, "slug")).containsExactlyInAnyOrder("a", "nine");
        assertThat(run.requests()).isEqualTo(1);
        assertThat(run.trace().fansOut()).isFalse();
    }

    @Test
    void anItemThatGetsAnotherIdKeepsItsUniqueKey() {
        Sample sample = Sample.of(model);
        Database data = sample.database().fork();
        Item old = sample.itemOf("Task", 0).orElseThrow().item();
        Item key = old.only(List.of("tenant", "project", "id"));

        new SandboxEdits(data, model.tables().getLast()).replace(old, old.with("id", Value.of("78")));

        assertThat(data.find("work", key)).isEmpty();
        assertThat(data.find("work", key.with("id", Value.of("78")))).isPresent();
    }
}
