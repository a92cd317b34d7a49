package dev.keyloom.run.pattern;

import static dev.keyloom.model.Examples.item;
import static dev.keyloom.model.Examples.json;
import static dev.keyloom.run.pattern.Bench.column;
import static dev.keyloom.run.pattern.Bench.intending;
import static dev.keyloom.run.pattern.Bench.stepping;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.f4b6a3.ulid.Ulid;
import dev.keyloom.model.Design;
import dev.keyloom.model.ItemChange;
import dev.keyloom.model.Key;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.form.Action;
import dev.keyloom.run.form.Call;
import dev.keyloom.run.form.RequestForm;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users, photos, likes, comments and follows at work. The costs follow from DynamoDB's published rules. */
class PhotoSharingTest {
    private static final int ITEM_BYTES = 200;
    private static final String PHOTO = "01JG8W9C000000000000000001";
    private static final String NO_SUCH_PHOTO = "01JG8W9C000000000000000002";
    private static final String THE_PHOTO = "{'username': 'u1', 'photoId': '" + PHOTO + "'}";
    private static final Source TABLE = Source.of("App");
    private static final Source GSI1 = new Source("App", "GSI1");

    private final Model model = Design.PHOTO_SHARING.model();
    private Bench bench = new Bench(padded(model));

    @Test
    void aNewUserCostsOneWriteUnitAndHalfAReadUnit() {
        bench = new Bench(model.withEntity("User", user -> user.withItems(List.of())));
        PatternRun created = bench.run("Create user", "{'username': 'u1', 'name': 'One'}");

        assertThat(costOf(created)).isEqualTo("1 WCU on App");
        assertThat(followCounts("u1")).containsExactly("0", "0");
        assertThat(costOf(user("u1"))).isEqualTo("0.5 RCU on App");
        assertThat(costOf(bench.run(intending("read User where username = 'u1' consistently"), "{}")))
                .isEqualTo("1 RCU on App");
    }

    @Test
    void onlyItsConditionKeepsASecondCreateFromOverwriting() {
        String other = "{'username': 'u1', 'name': 'Other'}";

        assertThat(bench.run("Create user", other).failure()).map(Failure::kind).contains("ConditionalCheckFailed");
        assertThat(column(user("u1"), "name")).containsExactly("One");
        bench.run(stepping(json("{'put': 'User'}")), other);
        assertThat(column(user("u1"), "name")).containsExactly("Other");
    }

    @Test
    void newPhotosGetIdsASecondApartAndAreListedNewestFirst() {
        PatternRun listed = threePhotosListed();

        assertThat(column(listed, "url")).containsExactly("third", "second", "first");
        assertThat(column(listed, "photoId"))
                .allMatch(id -> id.length() == 26)
                .extracting(
                        id -> Duration.between(Sample.NOW, Ulid.getInstant(id)).toSeconds())
                .containsExactly(3L, 2L, 1L);
        assertThat(column(listed, "likesCount")).containsOnly("0");
        assertThat(column(listed, "commentCount")).containsOnly("0");
    }

    @ParameterizedTest
    @CsvSource({"KSUID, true", "UUID, false"})
    void onlyAnIdThatSortsByTimeKeepsThatOrder(AttributeType type, boolean inOrder) {
        bench = new Bench(model.withEntity(
                "Photo",
                photo -> EntityEdits.change(
                        photo.withItems(List.of()), "photoId", id -> id.withDeclaredType(Optional.of(type)))));
        List<String> created =
                IntStream.range(0, 12).mapToObj(n -> "photo " + n).toList();
        created.forEach(url -> bench.run("Create photo", "{'username': 'u2', 'url': '%s'}".formatted(url)));
        List<String> listed = column(bench.run("List photos", "{'username': 'u2'}"), "url");

        assertThat(listed).containsExactlyInAnyOrderElementsOf(created);
        assertThat(listed.equals(created.reversed())).isEqualTo(inOrder);
    }

    @Test
    void aLikeIsOneTransactionThatRaisesTheCount() {
        PatternRun liked = like("u2", PHOTO);

        assertThat(liked.requests()).isOne();
        assertThat(costOf(liked)).isEqualTo("4 WCU on App, 1 WCU on App.GSI1");
        assertThat(likers()).containsExactly("u2");
        assertThat(ofPhoto("likesCount")).isEqualTo("1");
    }

    @Test
    void theIndexListsTheNewestLikeFirst() {
        like("u2", PHOTO);
        like("u1", PHOTO);

        assertThat(ofPhoto("likesCount")).isEqualTo("2");
        assertThat(likers()).containsExactly("u1", "u2");
    }

    @Test
    void theTableListsLikesByUsername() {
        like("u2", PHOTO);
        like("u1", PHOTO);

        assertThat(column(
                        bench.run(stepping(json("{'query': 'Like', 'descending': true}")), THE_PHOTO),
                        "likingUsername"))
                .containsExactly("u2", "u1");
    }

    @Test
    void aSecondLikeIsCancelled() {
        like("u2", PHOTO);
        like("u1", PHOTO);

        assertThat(reasonsOf(like("u2", PHOTO))).containsExactly("ConditionalCheckFailed", "None");
        assertThat(ofPhoto("likesCount")).isEqualTo("2");
    }

    @Test
    void likingAPhotoThatIsNotThereLeavesNothingBehind() {
        List<Item> before = bench.scan(TABLE);

        assertThat(reasonsOf(like("u2", NO_SUCH_PHOTO))).containsExactly("None", "ConditionalCheckFailed");
        assertThat(bench.scan(TABLE)).isEqualTo(before);
    }

    @Test
    void aTransactionHoldsAcrossTablesWhereSeparateWritesDoNot() {
        bench = new Bench(model.withTables(Lists.plus(model.tables(), new Table("Photos", Key.of("PK", "SK"))))
                .withEntity("Photo", photo -> photo.withTable("Photos")));
        AccessPattern split = stepping(
                json("{'put': 'Like', 'if': 'absent'}, {'update': 'Photo', 'add': {'likesCount': 1}, 'if': 'exists'}"));

        assertThat(like("u2", PHOTO).written()).extracting(ItemChange::table).containsExactly("App", "Photos");
        assertThat(reasonsOf(like("u2", PHOTO))).containsExactly("ConditionalCheckFailed", "None");
        assertThat(reasonsOf(like("u2", NO_SUCH_PHOTO))).containsExactly("None", "ConditionalCheckFailed");
        assertThat(ofPhoto("likesCount")).isEqualTo("1");
        assertThat(bench.scan(GSI1)).hasSize(1);
        assertThat(bench.run(split, likeOf("u2", NO_SUCH_PHOTO)).failure()).isPresent();
        assertThat(bench.scan(GSI1)).hasSize(2);
    }

    @Test
    void sevenCommentsComeInPagesOfFiveAndTwo() {
        List<String> costs = IntStream.rangeClosed(1, 7)
                .mapToObj(this::comment)
                .map(PhotoSharingTest::costOf)
                .toList();
        Program list = bench.compile(model.pattern("List comments").orElseThrow());
        PatternRun first = bench.run(list, item(THE_PHOTO), Optional.empty());
        PatternRun second = bench.run(list, item(THE_PHOTO), first.next());

        assertThat(costs).containsOnly("4 WCU on App");
        assertThat(ofPhoto("commentCount")).isEqualTo("7");
        assertThat(column(first, "content")).containsExactly("7", "6", "5", "4", "3");
        assertThat(column(second, "content")).containsExactly("2", "1");
        assertThat(first.pageEnd()).contains(first.items().getLast());
        assertThat(second.next()).isEmpty();
    }

    @Test
    void aFollowMovesOneCountOfEachUser() {
        PatternRun followed = follow("u2", "u1");

        assertThat(followed.requests()).isOne();
        assertThat(followed.written()).hasSize(3);
        assertThat(costOf(followed)).isEqualTo("6 WCU on App, 1 WCU on App.GSI1");
        assertThat(followCounts("u1")).containsExactly("1", "0");
        assertThat(followCounts("u2")).containsExactly("0", "1");
    }

    @Test
    void aFollowIsUniqueAndOneWay() {
        follow("u2", "u1");
        List<Item> before = bench.scan(TABLE);

        assertThat(reasonsOf(follow("u2", "u1"))).containsExactly("ConditionalCheckFailed", "None", "None");
        assertThat(bench.scan(TABLE)).isEqualTo(before);
        assertThat(bench.run("List followers", "{'username': 'u2'}").items()).isEmpty();
    }

    @Test
    void followersAreAQueryOfTheTableAndABatchOfWholeUsers() {
        follow("u2", "u1");
        PatternRun followers = bench.run("List followers", "{'username': 'u1'}");

        assertThat(followers.items()).isEqualTo(user("u2").items());
        assertThat(followers.steps().getFirst().trace().visits())
                .extracting(visit -> visit.key().get("PK"))
                .containsExactly(Value.of("FOLLOW#u1"));
        assertThat(followers.requests()).isEqualTo(2);
        assertThat(costOf(followers)).isEqualTo("1 RCU on App");
    }

    @Test
    void theFollowedAreAQueryOfTheIndexAndABatchOfWholeUsers() {
        follow("u2", "u1");
        PatternRun followed = bench.run("List followed", "{'username': 'u2'}");

        assertThat(followed.items()).isEqualTo(user("u1").items());
        assertThat(followed.steps())
                .extracting(step -> step.trace().cost().textBySource())
                .containsExactly("0.5 RCU on App.GSI1", "0.5 RCU on App");
    }

    @Test
    void manyFollowersComeInBatchesOfAHundredAndInOrder() {
        List<String> fans = IntStream.range(0, 250).mapToObj("f%03d"::formatted).toList();
        bench = new Bench(padded(followingU3(fans)));
        PatternRun batched = bench.run("List followers", "{'username': 'u3'}");
        AccessPattern oneByOne = stepping(
                json(
                        "{'query': 'Follow'}, {'get': 'User', 'each': 'Follow', 'with': {'username': '$Follow.followingUsername'}}"));

        assertThat(column(batched, "username")).isEqualTo(fans);
        assertThat(batched.requests()).isEqualTo(4);
        assertThat(batched.steps().getLast().calls())
                .extracting(call -> call.outcome().items().size())
                .containsExactly(100, 100, 50);
        assertThat(batched.steps())
                .extracting(step -> step.trace().cost().rcu())
                .containsExactly(6.5, 125.0);
        assertThat(bench.run(oneByOne, "{'followedUsername': 'u3'}").requests()).isEqualTo(251);
    }

    @Test
    void keysThatABatchLeavesUnprocessedAreAskedForAgain() {
        // Sixty users of 300 KB outgrow the 16 MB of one answer.
        List<String> fans = IntStream.range(0, 60).mapToObj("f%02d"::formatted).toList();
        Value longName = Value.of("n".repeat(300 * 1024));
        bench = new Bench(followingU3(fans)
                .withEntity(
                        "User",
                        user -> user.withItems(user.items().stream()
                                .map(item -> item.with("name", longName))
                                .toList())));
        PatternRun followers = bench.run("List followers", "{'username': 'u3'}");

        assertThat(column(followers, "username")).isEqualTo(fans);
        assertThat(followers.steps().getLast().requests()).isEqualTo(2);
    }

    @Test
    void noBatchIsSentForNoFollowers() {
        assertThat(bench.run("List followers", "{'username': 'u1'}").steps())
                .extracting(PatternRun.StepRun::requests)
                .containsExactly(1, 0);
    }

    @Test
    void aSelfFollowIsStoppedBeforeAnyRequest() {
        PatternRun refused = follow("u1", "u1");

        assertThat(refused.failure()).map(Failure::kind).contains(Failure.NOT_ALLOWED);
        assertThat(refused.requests()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"username, u2, false", "followerCount, 0, true"})
    void aCopyIsTakenFromItsSourceAndThePlanSaysIfItGoesStale(String original, String copied, boolean goesStale) {
        Attribute copy = Attribute.named("copy")
                .withCopies(Optional.of(new Duplicate("followingUsername." + original, Duplicate.Upkeep.TRANSACTION)));
        bench = new Bench(model.withEntity("Follow", follow -> EntityEdits.add(follow, copy)));

        assertThat(follow("u2", "u1").items().getFirst().get("copy"))
                .extracting(ValueText::of)
                .isEqualTo(copied);
        assertThat(bench.compile(intending("create Follow")).notes().stream()
                        .anyMatch(note -> note.contains("Follow.copy")))
                .isEqualTo(goesStale);
    }

    @Test
    void theIndexHoldsJustTheLikesAndFollowsAndTakesNoWrite() {
        Sample sample = sampleAfter(like("u2", PHOTO), like("u3", PHOTO), follow("u2", "u1"), comment(1));

        try (Entries index = sample.browse(GSI1)) {
            assertThat(index.rows(0, 10))
                    .extracting(row ->
                            sample.trace("App", row.item()).instance().mapping().name() + " "
                                    + ValueText.of(row.entry().get("GSI1PK")))
                    .containsExactly("Follow FOLLOW#u2", "Like PL#" + PHOTO, "Like PL#" + PHOTO);
        }
        assertThat(RequestForm.querying(GSI1, Target.DYNAMODB)
                        .withCall(Call.PUT_ITEM)
                        .actions())
                .extracting(Action::source)
                .containsExactly(TABLE);
    }

    @Test
    void startingOverRestoresTheSampleAndGivesTheSameResults() {
        Supplier<List<List<Hit>>> session =
                () -> Stream.of(threePhotosListed(), like("u2", PHOTO), comment(1), follow("u2", "u1"))
                        .map(PatternRun::items)
                        .toList();
        List<Item> original = bench.scan(TABLE);
        List<List<Hit>> first = session.get();
        bench = new Bench(bench.sample().model());

        assertThat(bench.scan(TABLE)).isEqualTo(original);
        assertThat(session.get()).noneMatch(List::isEmpty).isEqualTo(first);
    }

    private PatternRun threePhotosListed() {
        Stream.of("first", "second", "third")
                .forEach(url -> bench.run("Create photo", "{'username': 'u3', 'url': '%s'}".formatted(url)));
        return bench.run("List photos", "{'username': 'u3'}");
    }

    private PatternRun user(String username) {
        return bench.run("Get user", "{'username': '%s'}".formatted(username));
    }

    private PatternRun like(String liker, String photoId) {
        return bench.run("Like photo", likeOf(liker, photoId));
    }

    private static String likeOf(String liker, String photoId) {
        return "{'username': 'u1', 'photoId': '%s', 'likingUsername': '%s'}".formatted(photoId, liker);
    }

    private PatternRun comment(int number) {
        return bench.run(
                "Comment on photo",
                "{'username': 'u1', 'photoId': '%s', 'commentingUsername': 'u2', 'content': '%d'}"
                        .formatted(PHOTO, number));
    }

    private PatternRun follow(String follower, String followed) {
        return bench.run("Follow user", followOf(follower, followed));
    }

    private static String followOf(String follower, String followed) {
        return "{'followingUsername': '%s', 'followedUsername': '%s'}".formatted(follower, followed);
    }

    private List<String> likers() {
        return column(bench.run("List likes", THE_PHOTO), "likingUsername");
    }

    private String ofPhoto(String attribute) {
        return column(bench.run("Get photo", THE_PHOTO), attribute).getFirst();
    }

    private List<String> followCounts(String username) {
        return Stream.of("followerCount", "followingCount")
                .map(count -> column(user(username), count).getFirst())
                .toList();
    }

    private Sample sampleAfter(PatternRun... runs) {
        return Sample.of(bench.sample()
                .record(Stream.of(runs).flatMap(run -> run.written().stream()).toList()));
    }

    private Model followingU3(List<String> fans) {
        return model.withEntity(
                        "User",
                        user -> user.withItems(fans.stream()
                                .map(fan -> Item.of("username", Value.of(fan)))
                                .toList()))
                .withEntity(
                        "Follow",
                        follow -> follow.withItems(fans.stream()
                                .map(fan -> item(followOf(fan, "u3")))
                                .toList()));
    }

    private static Model padded(Model model) {
        Mappings mappings = Mappings.of(model);
        return model.withEachEntity(entity -> entity.withItems(entity.items().stream()
                .map(values -> {
                    int bytes = mappings.require(entity.name())
                            .render(values.with("padding", Value.of("")))
                            .size();
                    return values.with("padding", Value.of("x".repeat(ITEM_BYTES - bytes)));
                })
                .toList()));
    }

    private static String costOf(PatternRun run) {
        return run.trace().cost().textBySource();
    }

    private static List<String> reasonsOf(PatternRun run) {
        return run.failure().orElseThrow().reasons();
    }
}
