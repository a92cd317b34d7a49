package dev.keyloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.store.wire.CosmosEndpoint;
import dev.keyloom.store.wire.DynamoEndpoint;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Seats that are held for a while: a design with a time in a key, a time to live, and far more items than its sample. */
@Timeout(120)
class HoldsTest {
    private static final String HOLDS = """
   {"keyloom": 1, "name": "Holds", "target": "dynamodb", "scale": {"horizonMonths": 12},
    "tables": [{"name": "Holds", "partitionKey": ["PK"], "sortKey": ["SK"], "ttl": "endsAt",
      "indexes": [{"name": "ByCity", "partitionKey": ["CityPK"], "sortKey": ["CitySK"]}]}],
    "entities": [
     {"name": "Show", "identity": ["show"], "count": 10, "attributes": {"show": {"pattern": "s[0-9]"}},
      "keys": {"PK": "SHOW#{show}", "SK": "SHOW"}, "items": [{"show": "s1"}]},
     {"name": "Hold", "identity": ["show", "seat"], "count": 20000, "bytes": 300, "keptDays": 1,
      "attributes": {"show": {"references": "Show"}, "seat": {"pattern": "[a-z][0-9]+"}, "city": {"values": ["Oslo", "Bergen"]},
       "at": {"type": "timestamp", "mutable": true}, "endsAt": "number"},
      "keys": {"PK": "SHOW#{show}", "SK": "HOLD#{seat}", "CityPK": "{city:lower}", "CitySK": "{at}"},
      "items": [{"show": "s1", "seat": "a1", "city": "Oslo", "at": "2027-01-01T10:00:00Z", "endsAt": 1798800000}]}],
    "patterns": [
     {"name": "One", "perSecond": 1, "intent": {"read": ["Hold"], "where": "show = :show and seat = :seat"},
      "examples": [{"params": {"show": "s1", "seat": "a1"}, "expect": {"count": 1}}]},
     {"name": "All", "perSecond": 1, "paged": true, "intent": {"read": ["Hold"], "where": "show = :show"},
      "examples": [{"params": {"show": "s1"}, "expect": {"count": 1}}]},
     {"name": "In a city", "perMonth": 1, "intent": {"read": ["Hold"], "where": "city = :city", "limit": 5},
      "examples": [{"params": {"city": "OSLO"}, "expect": {"count": 1}}]},
     {"name": "Renew", "perSecond": 1, "intent": {"update": "Hold", "set": ["at"]}}]}""";

    @TempDir
    Path folder;

    @Test
    void anUpdateRefusesATimeThatIsNone() throws IOException {
        Invocation run = Invocation.keyloom(
                "run", saved(HOLDS), "Renew", "--param", "show=s1", "--param", "seat=a1", "--param", "at=tomorrow");

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("at is a timestamp, which \"tomorrow\" is not");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   "endsAt": "number" | "endsAt": "timestamp" | the TTL attribute endsAt must be a number
   "ttl": "endsAt"    | "ttl": "ends"         | lack the table's TTL attribute ends
   """)
    void aTimeToLiveThatCannotWorkIsFound(String right, String wrong, String finding) throws IOException {
        assertThat(Invocation.keyloom("check", saved(HOLDS)).out()).doesNotContain("TTL");
        assertThat(Invocation.keyloom("check", saved(HOLDS.replace(right, wrong)))
                        .out())
                .contains(finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   HOLD#{seat}      | HOLD#{seat:week} | invalid-entity
   "name": "Holds", "partitionKey" | "name": "H!", "partitionKey" | invalid-table
   """)
    void whatKeepsEveryPatternFromRunningIsOneError(String right, String wrong, String rule) throws IOException {
        assertThat(Invocation.keyloom("check", saved(HOLDS.replace(right, wrong)))
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("error")))
                .singleElement()
                .asString()
                .contains(rule);
    }

    @Test
    void aValueThatCosmosDbWouldOverwriteIsFound() throws IOException {
        String documents = Files.readString(onCosmos());

        assertThat(Invocation.keyloom("check", saved(documents.replace("endsAt", "_ts")))
                        .out())
                .contains("Cosmos DB sets _ts itself");
    }

    @Test
    void adviceNamesWhatItCannotHelp() throws IOException {
        String tooHot = HOLDS.replace("\"keys\": {\"PK\": \"SHOW#{show}\", \"SK\": \"SHOW\"}, ", "")
                .replace("\"count\": 10,", "\"count\": 1,")
                .replace(
                        "\"patterns\": [",
                        "\"patterns\": [{\"name\": \"Show\", \"perSecond\": 90000, \"intent\": {\"read\": [\"Show\"], \"where\": \"show = :show\"}},");

        assertThat(Invocation.keyloom("advise", saved(tooHot), "--json")
                        .tree()
                        .get("withoutAdvice")
                        .valueStream()
                        .map(JsonNode::asString))
                .contains("Show");
    }

    @Test
    void aReadThatFindsNothingOnAnotherTargetStillFails() throws IOException {
        assertThat(Invocation.keyloom("check", onCosmos()).out())
                .contains("In a city", "Expected a count of 1, but got 0");
    }

    @Test
    void aChargeOnTheSampleIsKeptOnlyWhereItStandsForARealCall() throws IOException {
        Path model = onCosmos();
        Path measured = folder.resolve("measured.json");
        try (var endpoint = CosmosEndpoint.start()) {
            Invocation.keyloom("deploy", model, "--endpoint", endpoint.uri(), "--apply");

            assertThat(Invocation.keyloom("compare", model, "--endpoint", endpoint.uri(), "-o", measured)
                            .out())
                    .contains("Its charge is not kept");
        }
        Model kept = Models.open(measured.toString()).model();
        assertThat(kept.pattern("One").orElseThrow().measured()).contains(BigDecimal.ONE);
        assertThat(kept.pattern("All").orElseThrow().measured()).isEmpty();
    }

    @Test
    void aTableIsReadWithItsTimeToLive() throws IOException {
        Path read = folder.resolve("read.json");
        try (var endpoint = DynamoEndpoint.start()) {
            Invocation.keyloom("deploy", saved(HOLDS), "--endpoint", endpoint.uri(), "--apply");
            endpoint.engine()
                    .catalog()
                    .change("Holds", table -> table.with(settings -> settings.withTimeToLive("endsAt")));
            Invocation.keyloom("read", "Holds", "--endpoint", endpoint.uri(), "-o", read);
        }

        assertThat(Models.open(read.toString()).model().tables().getFirst().ttl())
                .isEqualTo("endsAt");
    }

    private Path onCosmos() throws IOException {
        Path copy = folder.resolve("cosmos.json");
        Invocation.keyloom("import", saved(HOLDS), "--target", "cosmos", "-o", copy);
        return copy;
    }

    private Path saved(String text) throws IOException {
        return Files.writeString(folder.resolve("holds.keyloom.json"), text);
    }
}
