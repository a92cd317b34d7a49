package dev.keyloom.run.plan;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.run.pattern.Bench.intending;
import static dev.keyloom.run.pattern.Bench.stepping;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.check.Review;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.model.Design;
import dev.keyloom.model.Dice;
import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.Failure;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.reshape.Embed;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random writes on the forum, with what its design declares spelled out again by hand. */
class DerivedWriteTest {
    private static final Source FORUM = Source.of("Forum");
    private static final List<String> WRITES = List.of(
            "create Member",
            "update Member set name",
            "delete Member",
            "upsert Topic",
            "update Topic set title",
            "create Post",
            "update Post set status",
            "update Post set rank, status",
            "update Post add rank = 1",
            "update Post set member",
            "update Post set editor",
            "update Post remove editor",
            "update Post set topic",
            "delete Post",
            "create Vote",
            "update Vote set weight",
            "update Vote add weight = 1",
            "delete Vote");

    private final Model forum = Design.FORUM.model();

    @Test
    void countsCopiesAndKeysStayTrue() {
        var succeeded = new HashSet<String>();
        for (int seed = 0; seed < 12; seed++) {
            var dice = new Dice(seed);
            var bench = new Bench(forum);
            List<Program> programs =
                    WRITES.stream().map(Bench::intending).map(bench::compile).toList();
            for (int step = 0; step < 150; step++) {
                Program program = dice.pick(programs.stream()
                        .filter(each -> !each.name().startsWith("delete") || dice.oneIn(3))
                        .toList());
                List<String> members = members(bench);
                // No name is used twice: a new member would find the posts that an old one edited.
                Item parameters = parameters(
                        dice,
                        program.name().equals("create Member") ? "m" + step : dice.pick(members),
                        dice.pick(members));
                if (bench.run(program, parameters, Optional.empty()).failure().isEmpty()) {
                    succeeded.add(program.name());
                }
                List<Map<String, String>> items =
                        bench.scan(FORUM).stream().map(DerivedWriteTest::texts).toList();
                assertThat(items)
                        .as("seed %d, step %d: %s with %s", seed, step, program.name(), parameters)
                        .allSatisfy(item -> assertThat(item).isEqualTo(asDeclared(item, items)));
            }
        }

        assertThat(succeeded).containsAll(WRITES);
    }

    @Test
    void twoRelationsMayLeadToOneParentAndAreForecastAsTwo() {
        Review review = Review.of(Sample.of(Design.TRACKER.model()));

        assertThat(review.findings()).isEmpty();
        assertThat(review.examplesPassed()).isEqualTo(7);
        assertThat(Stream.of("Report", "Hand over", "Withdraw")
                        .map(name -> review.forecast()
                                .pattern(name)
                                .orElseThrow()
                                .call()
                                .own()
                                .write()))
                .containsExactly(6.0, 10.0, 6.0);
    }

    @Test
    void writtenStepsForEitherCaseAreAllForecast() {
        Model model = Design.TRACKER.model().withPatterns(List.of(stepping("""
                {"transaction": [{"delete": "Ticket", "when": ":ticket = :user"}, {"delete": "User", "when": "not (:ticket = :user)"}]}""")));

        assertThat(Forecast.of(model).patterns().getFirst().call().own().write())
                .isEqualTo(4);
    }

    @Test
    void anEmbeddedItemThatItsHostCountsIsUnserved() {
        assertThat(new Bench(withTicketsInside(Design.TRACKER.model()))
                        .compile(intending("create Ticket"))
                        .obstacles())
                .extracting(Program.Obstacle::reason)
                .singleElement()
                .asString()
                .startsWith("Ticket is inside its User, which a transaction can name only once");
    }

    @Test
    void anEmbeddedItemIsCountedOnceInAnotherOfItsHostsKind() {
        var bench = new Bench(withTicketsInside(Design.TRACKER
                .model()
                .withEntity(
                        "User",
                        user -> user.withAttributes(user.attributes().stream()
                                .map(each -> each.name().equals("reported") ? each.withCounts(Optional.empty()) : each)
                                .toList()))));
        Function<String, Optional<String>> failureFor = assignee -> bench.run(
                        "create Ticket", "{'ticket': 't3', 'reporter': 'bo', 'assignee': '%s'}".formatted(assignee))
                .failure()
                .map(Failure::kind);

        assertThat(failureFor.apply("bo")).contains(Failure.NOT_ALLOWED);
        assertThat(failureFor.apply("ada")).isEmpty();
        assertThat(failureFor.apply("ada")).contains(Failure.NOT_ALLOWED);
        assertThat(Review.of(bench.sample()).findings())
                .extracting(Finding::rule)
                .doesNotContain(Rule.NON_IDEMPOTENT_COUNTER);
    }

    private static Model withTicketsInside(Model tracker) {
        return new Embed("Ticket", "reporter", "tickets", true)
                .applyTo(tracker.withPatterns(List.of(intending("create Ticket"))));
    }

    @Test
    void aNullForAnOptionalParentMeansThatThereIsNone() {
        PatternRun run = new Bench(forum)
                .run(
                        intending("create Post"),
                        "{'post': 'b', 'member': 'a', 'editor': null, 'topic': 'a', 'status': 'live', 'rank': 1}");

        assertThat(run.failure()).isEmpty();
        assertThat(run.items().getFirst().item().names()).doesNotContain("editorName", "GSI2PK");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        upsert Member           | cannot keep written
        upsert Vote set weight  | cannot keep votes
        upsert Note set member  | cannot keep reporter
        update Vote set member  | member is part of the table's key
        """)
    void aWriteThatWouldLeaveSomethingUntrueIsUnserved(String intent, String reason) {
        Attribute copy = Attribute.named("reporter")
                .withCopies(Optional.of(new Duplicate("Flag.member", Duplicate.Upkeep.FROZEN)));
        var bench = new Bench(forum.withEntity("Note", note -> EntityEdits.add(note, copy)));

        assertThat(bench.compile(intending(intent)).obstacles())
                .singleElement()
                .extracting(Program.Obstacle::reason)
                .asString()
                .contains(reason);
    }

    @Test
    void aCascadeThatCannotFindTheOtherParentsIsUnserved() {
        // Only a photo's owner finds it, and each of a user's likes may be of another owner's photo.
        Model model = Design.PHOTO_SHARING
                .model()
                .withEntity(
                        "Like",
                        like -> like.withRelations(List.of(Relation.of("liker", "User", List.of("likingUsername"))
                                        .withCascades(true)))
                                .withKeys(Map.of("PK", "LIKES#{likingUsername}", "SK", "{photoId}")));

        assertThat(new Bench(model).compile(intending("delete User")).obstacles())
                .singleElement()
                .satisfies(obstacle -> {
                    assertThat(obstacle.unserved()).isTrue();
                    assertThat(obstacle.reason()).contains("Like", "Photo", "username");
                });
    }

    /** Those that there are, and one that is not. */
    private static List<String> members(Bench bench) {
        return Stream.concat(
                        Stream.of("nobody"),
                        bench.scan(FORUM).stream()
                                .map(DerivedWriteTest::texts)
                                .filter(item -> kindOf(item).equals("MEMBER"))
                                .map(item -> item.get("member")))
                .toList();
    }

    private static Item parameters(Dice dice, String member, String editor) {
        var values = new HashMap<String, Value>(Map.of("member", Value.of(member), "editor", Value.of(editor)));
        Stream.of("topic", "post", "name", "title")
                .forEach(name -> values.put(name, Value.of(dice.pick("a", "ab", "b"))));
        Stream.of("rank", "weight").forEach(name -> values.put(name, Value.of(8 + dice.below(4))));
        values.put("status", Value.of(dice.pick("draft", "live")));
        return Item.of(values);
    }

    /** The item that its own values and the other items call for. */
    private static Map<String, String> asDeclared(Map<String, String> item, List<Map<String, String>> all) {
        var declared = new HashMap<>(item);
        declared.keySet().removeIf(name -> name.startsWith("GSI"));
        switch (kindOf(item)) {
            case "MEMBER" -> declared.put("written", countOf(all, "POST", "member", item));
            case "POST" -> {
                declared.put("votes", countOf(all, "VOTE", "post", item));
                declared.put(
                        "authorName",
                        find(all, "MEMBER", item.get("member")).orElseThrow().get("name"));
                declared.put(
                        "title",
                        find(all, "TOPIC", item.get("topic")).orElseThrow().get("title"));
                declared.put("lane", laneOf(item.get("topic")));
                declared.put("GSI1PK", "BY#" + item.get("member"));
                declared.put(
                        "GSI1SK", item.get("status") + "#" + padded(item.get("rank")) + "#" + item.get("authorName"));
                declared.put("GSI2SK", item.get("post"));
                declared.put("GSI3PK", "ABOUT#" + item.get("topic"));
                declared.put("GSI3SK", declared.get("lane") + "#" + item.get("post"));
                if (item.get("editor") instanceof String editor) {
                    declared.put("GSI2PK", "EDITOR#" + editor);
                    // The posts that a member has edited outlive them.
                    find(all, "MEMBER", editor).ifPresent(member -> declared.put("editorName", member.get("name")));
                } else {
                    declared.remove("editorName");
                }
            }
            case "VOTE" -> {
                declared.put(
                        "rank",
                        find(all, "POST", item.get("post")).orElseThrow().get("rank"));
                if (Integer.parseInt(item.get("weight")) >= 10) {
                    declared.putAll(Map.of("GSI2PK", "HEAVY", "GSI2SK", padded(item.get("rank"))));
                }
            }
            default -> {}
        }
        return declared;
    }

    private static String kindOf(Map<String, String> item) {
        return item.get("SK").replaceFirst("#.*", "");
    }

    private static Optional<Map<String, String>> find(List<Map<String, String>> all, String kind, String id) {
        return all.stream()
                .filter(item -> kindOf(item).equals(kind) && item.get("PK").equals(kind + "#" + id))
                .findFirst();
    }

    private static String countOf(List<Map<String, String>> all, String kind, String by, Map<String, String> parent) {
        return Long.toString(all.stream()
                .filter(item -> kindOf(item).equals(kind) && item.get(by).equals(parent.get(by)))
                .count());
    }

    private static String laneOf(String topic) {
        var checksum = new CRC32();
        checksum.update(topic.getBytes(UTF_8));
        return Long.toString(checksum.getValue() % 3);
    }

    private static String padded(String number) {
        return "0".repeat(3 - number.length()) + number;
    }

    private static Map<String, String> texts(Item item) {
        return item.names().stream().collect(toMap(name -> name, name -> ValueText.of(item.get(name))));
    }
}
