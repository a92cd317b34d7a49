package dev.keyloom.generate;

import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.design;
import static dev.keyloom.forecast.Declared.with;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the items of two designs are like, made in just their declared numbers. */
class GeneratedValuesTest {
    private static final Model POLLS = design("polls");
    private static final Model TENANTS = design("tenants");
    private static final List<Item> MEMBERS = itemsOf(POLLS, 7200, "Member");
    private static final List<Item> ALL_POLLS = itemsOf(POLLS, 7200, "Poll");
    private static final List<Item> POSTS = itemsOf(POLLS, 7200, "Post");

    @Test
    void aReplyIsYoungerThanItsPostAndIsCounted() {
        Map<String, Item> byId = POSTS.stream().collect(toMap(post -> text(post, "postId"), post -> post));
        List<Item> replies = POSTS.stream().filter(post -> post.has("parent")).toList();
        Map<String, Long> counted = tally(replies, "parent");

        assertThat(replies.size()).isCloseTo(3000, within(1));
        assertThat(replies)
                .allMatch(reply ->
                        text(byId.get(text(reply, "parent")), "written").compareTo(text(reply, "written")) < 0);
        assertThat(POSTS).allMatch(post -> number(post, "replies") == counted.getOrDefault(text(post, "postId"), 0L));
    }

    @Test
    void aBossIsAnotherAgentOfTheSameTenantAndTheTenantStillHasItsShare() {
        List<Item> agents = itemsOf(TENANTS, 21_420, "Agent");
        List<Item> managed = agents.stream().filter(agent -> agent.has("boss")).toList();

        assertThat(tally(agents, "tenantId"))
                .containsEntry("t1", 200L)
                .containsOnlyKeys(
                        tally(itemsOf(TENANTS, 21_420, "Tenant"), "tenantId").keySet());
        assertThat(managed)
                .hasSizeBetween(180, 200)
                .noneMatch(agent -> text(agent, "boss").equals(text(agent, "agentId")));
        assertThat(tally(agents, "tenantId", "agentId").keySet())
                .containsAll(tally(managed, "tenantId", "boss").keySet());
        assertThat(tally(managed, "tenantId", "boss").values()).allMatch(reports -> reports <= 4);
    }

    @Test
    void twoRelationsThatShareAnAttributeBothResolve() {
        List<Item> tickets = itemsOf(TENANTS, 21_420, "Ticket");

        assertThat(tally(tickets, "tenantId", "agentId").keySet())
                .isEqualTo(tally(itemsOf(TENANTS, 21_420, "Agent"), "tenantId", "agentId")
                        .keySet());
        assertThat(tally(tickets, "tenantId", "customerId").keySet())
                .isEqualTo(tally(itemsOf(TENANTS, 21_420, "Customer"), "tenantId", "customerId")
                        .keySet());
    }

    @Test
    void theyAlsoResolveWhereTheyNameTheItem() {
        Model model = TENANTS.withEntity(
                "Ticket",
                ticket -> ticket.withIdentity(List.of("tenantId", "agentId", "customerId"))
                        .withAttributes(ticket.attributes().stream()
                                .filter(each -> !each.name().equals("id"))
                                .toList())
                        .withKeys(Map.of("id", "{customerId}")));
        List<Item> tickets = itemsOf(model, 21_420, "Ticket");
        List<Item> ofFirst = tickets.stream()
                .filter(ticket -> text(ticket, "tenantId").equals("t1"))
                .toList();

        assertThat(tally(tickets, "tenantId", "customerId").keySet())
                .isEqualTo(tally(itemsOf(model, 21_420, "Customer"), "tenantId", "customerId")
                        .keySet());
        assertThat(tally(ofFirst, "agentId", "customerId")).hasSize(10_000);
    }

    @Test
    void anOptionalReferenceIsInHalfOfTheItemsAsTheForecastTakesIt() {
        Mappings mappings = Mappings.of(POLLS);

        assertThat(POSTS).filteredOn(post -> post.has("pollId")).hasSize(3000);
        assertThat(POSTS).allMatch(post -> post.has("pollTitle") == post.has("pollId"));
        assertThat(ALL_POLLS).allMatch(poll -> number(poll, "posts") == 15);
        assertThat(new Counts(mappings, POLLS.scale())
                        .childrenBy(mappings.link(mappings.require("Post"), "pollId"))
                        .mean())
                .isCloseTo(15, within(1e-9));
    }

    @Test
    void eachParentsChildrenAreSpreadOverAllOfTheTime() {
        Model model = with(design("sensors"), "Device", old -> old.withHottestShare(Optional.empty()));
        Map<String, Long> byDeviceAndMonth = itemsOf(model, 20_100, "Log").stream()
                .collect(groupingBy(
                        log -> text(log, "deviceId") + text(log, "at").substring(4, 7), counting()));

        // 200 logs of each device are 15 to 17 in a month.
        assertThat(byDeviceAndMonth.values()).hasSize(100 * 12).allMatch(logs -> logs >= 12 && logs <= 21);
    }

    @Test
    void anItemsTimesFollowOneAnother() {
        assertThat(POSTS)
                .allMatch(post -> text(post, "written").compareTo(text(post, "edited")) <= 0
                        && !Instant.parse(text(post, "edited")).isAfter(Sample.NOW));
        assertThat(POSTS)
                .filteredOn(post -> text(post, "written").equals(text(post, "edited")))
                .hasSizeLessThan(3);
    }

    @Test
    void constraintsHold() {
        assertThat(ALL_POLLS)
                .allMatch(poll -> text(poll, "starts").compareTo(text(poll, "ends")) < 0)
                .allMatch(poll -> number(poll, "guests") <= 5)
                .allMatch(poll -> number(poll, "places") == number(poll, "seats") + number(poll, "guests"));
    }

    @Test
    void numbersAreAsFineAsTheirBounds() {
        assertThat(tally(MEMBERS, "weight"))
                .containsOnlyKeys("0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7", "0.8", "0.9");
    }

    @Test
    void uniqueTextsMatchTheirPattern() {
        assertThat(tally(MEMBERS, "code").keySet()).hasSize(1000).allMatch(code -> code.matches("[A-Z]{2}-\\d{2}"));
    }

    @Test
    void twoAttributesAreIndependent() {
        assertThat(tally(MEMBERS, "plan", "theme").values())
                .hasSize(4)
                .allMatch(members -> members >= 230 && members <= 270);
    }

    @Test
    void whatExpiresWasWrittenInTheDaysThatItIsKeptAndSaysWhenItGoes() {
        List<Item> holds = itemsOf(expiring("dynamodb", "\"partitionKey\": [\"id\"], \"ttl\": \"ttl\""), 500, "Hold");

        assertThat(holds).hasSize(500).allSatisfy(hold -> {
            Instant made = Instant.parse(text(hold, "at"));
            assertThat(made).isBetween(Sample.NOW.minus(Duration.ofDays(2)), Sample.NOW);
            assertThat(Instant.ofEpochSecond(number(hold, "ttl"))).isEqualTo(made.plus(Duration.ofDays(2)));
        });
    }

    @Test
    void aDocumentsOwnTimeToLiveIsTheSecondsThatItIsKept() {
        assertThat(tally(itemsOf(expiring("cosmos", "\"partitionKey\": [\"/id\"], \"ttl\": -1"), 500, "Hold"), "ttl"))
                .containsOnlyKeys("172800");
    }

    private static Model expiring(String target, String table) {
        return ModelText.read("""
                { "keyloom": 1, "name": "Holds", "target": "%s", "tables": [{"name": "holds", %s}],
                  "entities": [{ "name": "Hold", "identity": ["id"], "keptDays": 2,
                    "attributes": {"id": "uuid", "at": "timestamp", "ttl": "number"} }] }
                """.formatted(target, table));
    }

    private static List<Item> itemsOf(Model model, long items, String entity) {
        return Generator.of(model, items, 0)
                .valuesOf(Mappings.of(model).require(entity))
                .toList();
    }

    /** How many items have each combination of values. */
    private static Map<String, Long> tally(List<Item> items, String... names) {
        return items.stream()
                .collect(groupingBy(
                        item -> Stream.of(names).map(name -> text(item, name)).collect(joining("/")), counting()));
    }

    private static String text(Item item, String name) {
        return ValueText.of(requireNonNull(item.get(name)));
    }

    private static long number(Item item, String name) {
        return Long.parseLong(text(item, name));
    }
}
